/// @file
/// Timing the chapters' programs, on the inputs that each chapter declares under BENCH.
#pragma once

#include "base/text.h"

/// Times the solutions, and the learner's own version of each chapter that is solved, on at most
/// `most_items`. Gives the rows of CSV, or NULL if a run failed.
Words time_chapters(long most_items);
