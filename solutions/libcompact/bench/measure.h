/// @file
/// Verifying and timing the implementations on one cell.
#pragma once

#include "cell.h"

#include <stdio.h>

/// The inputs and the buffers that all cells share.
typedef struct Bench Bench;

/// Makes inputs of `bytes` bytes. Each cell takes their start.
Bench *bench_create(size_t bytes, bool timed);

/// Stops the program unless libcompact's result equals CUB's. Then, given a file, it times them and
/// the limit, and adds their rows. With `thrust`, that is held to the same result and timed too.
void bench_cell(Bench *bench, Cell cell, bool thrust, FILE *csv);

/// Frees it all.
void bench_destroy(Bench *bench);
