/// @file
/// Files of timings, as the chapters' programs and the library's benchmark write them.
#pragma once

#include "base/text.h"

enum { FULL_ITEMS = 1 << 28 };

/// One row. Its times are in microseconds.
typedef struct {
    const char *op; ///< NULL ends a list.
    const char *impl;
    long item_bytes;
    long items;
    long keep_percent;
    double median;
    double fastest;
    double slowest;
    const char *device;
} Timing;

typedef const Timing *Timings;

/// Whether an `impl` starts with a chapter, as "1-atomic" does.
bool is_chapters_step(const char *impl);

/// The files in docs/results that were recorded on an "h100" or an "h200".
Words recorded_files(const char *gpu);

/// Where several files time the same thing, the later one wins.
Timings read_timings(Words files);

/// The row that times the same thing as `wanted`, or NULL.
const Timing *find_timing(Timings timings, Timing wanted);
