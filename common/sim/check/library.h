/// @file
/// What the kernels of CUB and Thrust do by design, though the memory model does not allow it.
#pragma once

#include "sim/machine/request.h"

/// Whether a line of CUB or Thrust is using the shared memory of one of their own kernels, which
/// the program cannot get wrong. They read past a tile's end there, and dump items in one slot.
bool library_owns(const Region *region, const Site *site);

/// Whether an access and an earlier one are the library's own affair, and so are no race.
bool library_allows(const Access *access, Stamp earlier);
