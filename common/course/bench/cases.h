/// @file
/// The tables of libcompact's cases with a cold or a warm cache, and of how its leads compare.
#pragma once

#include "timings.h"

/// Whether a row is such a case.
bool names_cache(const Timing *row);

/// Selects of numbers at each length, cold and warm.
void print_everyday(Timings timings);

/// Graphs, lengths on the device, the other operations, masks, records and tables.
void print_shapes(Timings timings);

/// Every case, in any table, where the lead over CUB is small or missing.
void print_closest(Timings timings);

/// An H100's lead and an H200's, on the long inputs and wherever the H200's is small.
void print_beside(Timings h100, Timings h200);
