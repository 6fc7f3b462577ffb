/// @file
/// Running programs that the course trusts. judge/confine.h runs the others.
#pragma once

#include "text.h"

#include <sys/types.h>

/// Replaces the runner with a command. If it cannot be run, the status is 127.
__attribute__((noreturn)) void become(Words command);

/// fork, checked, and with nothing left in the buffers of stdio for both to write.
pid_t start_child(void);

/// Waits for a child. Gives its exit status, or 128 plus the signal that ended it.
int wait_for(pid_t child);

/// Runs a command on the runner's own streams, and gives its status as wait_for does.
int run(Words command);

/// Runs a command with no input, and collects its standard output in `output`. With `each_line`, it
/// collects standard error too, and shows that function each line as it comes.
int capture(Words command, const char **output, void (*each_line)(const char *));

/// An `each_line` that shows nothing.
void ignore_line(const char *line);

/// An environment variable, or "".
const char *environment(const char *name);

void set_environment(const char *name, const char *value);
