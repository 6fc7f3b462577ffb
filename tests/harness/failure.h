/// @file
/// Ending a case that has failed, with the advice that the evidence supports.
#pragma once

#include <stddef.h>

/// Notes, before check_fail, that every result below `index` is right and this one is absent.
void failure_starts_at(size_t index);

/// Notes, before check_fail, what a count should be and what it is.
void failure_of_count(size_t expected, size_t got);

/// As advice, it leaves a finding with its own fix, even on a long case.
#define KEEP_THE_FIX ""
