/// @file
/// An expression's tests as one test of libcompact's.
#pragma once

#include "expression.h"
#include "npy/npy.h"

/// Which items are kept.
typedef struct {
    CompactTest test;
    bool inverted; ///< Those that fail the test are kept.
} Filter;

/// The filter for keys of this type, at offset 0. Stops the program if there is none.
Filter filter_for(const Term *test, NpyType type);
