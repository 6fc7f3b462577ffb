/// @file
/// What the tables of speeds are made of: Markdown that also lines up in a terminal.
#pragma once

#include "timings.h"

#define COMPARISON_HEADINGS "libcompact", "Its spread", "CUB", "Limit", "Of the limit", "Times CUB"
#define COMPARISON_WIDTHS 10, 14, 6, 6, 12, 9

const char *with_commas(long number);

/// These two give "-" for NULL.
const char *show_median(const Timing *row);
const char *show_spread(const Timing *row);

const char *show_ratio(double ratio);

/// CUB's time for the same work, divided by this row's.
double times_cub(Timings timings, const Timing *row);

/// The cells under COMPARISON_HEADINGS, for a row of libcompact's.
Words comparison(Timings timings, const Timing *row);

/// All cells but the first stand to the right.
void print_row(Words cells, const int *widths);

void print_headings(Words headings, const int *widths);
