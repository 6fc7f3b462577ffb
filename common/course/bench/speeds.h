/// @file
/// The tables of ./course bench and of docs/benchmark.md.
#pragma once

#include "timings.h"

/// The "ladder" of the course's steps, the "library" on the whole input, its "lengths", or one of
/// the tables in cases.h.
void print_table(const char *name, Timings timings);

/// Those that are about one run, with their headings.
void print_speeds(Timings timings);
