/// @file
/// Which problems are measured.
#pragma once

#include "cell.h"

enum {
    MIN_ITEMS = 1 << 10, ///< The shortest input, in 4-byte items.
    MAX_CELLS = 200,     ///< More than there ever are.
};

/// Lists the cells for inputs of up to `bytes`, and returns how many there are.
size_t list_cells(size_t bytes, Cell *cells);
