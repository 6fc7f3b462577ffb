/// @file
/// What an expression means for one array, in libcompact's terms.
#pragma once

#include "filter.h"

/// An array seen as items, which are its elements or its rows, and the test of each.
typedef struct {
    size_t length;            ///< In items.
    size_t item_bytes;        ///< Never 0.
    unsigned item_dimensions; ///< An item's shape is this many of the array's last dimensions.
    NpyType key_type;
    Filter filter; ///< For keys in the device's byte order.
} Plan;

/// Stops the program if the expression's key is not in the array, or as filter_for does.
Plan plan_select(const NpyArray *array, const Expression *expression);
