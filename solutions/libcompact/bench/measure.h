/// @file
/// Verifying and timing the implementations.
#pragma once

#include <stdio.h>

/// For each cell on inputs of up to `bytes`, stops the program unless libcompact's result equals
/// CUB's. Then, given a file, it times them and the limit, and adds their rows. On the chapters'
/// input, Thrust is held to the same result and timed too.
void measure_cells(size_t bytes, FILE *csv);
