/// @file
/// The tables of ./course bench and of docs/benchmark.md.
#pragma once

#include "timings.h"

/// One table. Gives false if there is none of that name.
bool print_speeds(const char *name, Timings timings);

/// The ladder, every case of the library's, and the summary, with their titles.
void print_all_speeds(Timings timings);
