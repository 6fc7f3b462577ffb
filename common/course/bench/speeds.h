/// @file
/// The tables of ./course bench and of docs/benchmark.md: Markdown that also lines up in a
/// terminal.
#pragma once

#include "timings.h"

/// Each step of the course, beside the libraries and the limit.
void print_ladder(Timings timings);

/// Each operation and size of item, on the whole input.
void print_library(Timings timings);

/// Half of some 4-byte items, at each length.
void print_lengths(Timings timings);

/// All three, with their headings.
void print_speeds(Timings timings);
