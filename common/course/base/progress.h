/// @file
/// Signs of life while the user waits. They go to standard error, which leaves standard output to
/// results.
#pragma once

#include <stdbool.h>
#include <stdio.h>

/// Sends progress straight to the terminal, if there is one. CTest holds back a test's own output.
void progress_use_terminal(void);

void progress_say(const char *line);

/// Shows a line that the next one overwrites. Without a terminal, only a `milestone` is shown.
void progress_update(const char *line, bool milestone);

/// Erases what progress_update showed.
void progress_clear(void);
