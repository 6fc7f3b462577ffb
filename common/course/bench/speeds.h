/// @file
/// The tables of ./course bench and of docs/benchmark.md: Markdown that also lines up in a
/// terminal.
#pragma once

#include "timings.h"

/// The "ladder" of the course's steps, the "library" on the whole input, or its "lengths".
void print_table(const char *name, Timings timings);

/// All three, with their headings.
void print_speeds(Timings timings);
