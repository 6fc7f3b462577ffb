/// @file
/// The profile of the launches since sim_reset.
#pragma once

#include "sim/base/support.h"

/// All the launches of one kernel with one size of block, added up.
typedef struct {
    SimLaunch sum; ///< Without its lines.
    unsigned launches;
    SimOccupancy occupancy;
    LIST(SimLine) lines; ///< The toolkit's headers are one line, numbered 0.
} Kernel;

/// The quotient, or 0 if there is nothing to divide by.
static inline double ratio(uint64_t count, uint64_t per)
{
    return per ? (double)count / (double)per : 0;
}

/// A path without its folders.
const char *file_name(const char *path);

/// A line of a file without its indentation, or "" if it cannot be read.
Phrase source_line(const char *path, unsigned number);

/// The number of a file's first line that holds both texts, or 0.
unsigned find_source_line(const char *path, const char *text, const char *more_text);

/// What limits the blocks on an SM, such as "shared memory".
const char *name_limit(SimOccupancy occupancy);

/// One sentence on what most needs fixing.
Phrase largest_waste(const Kernel *kernels, size_t count);
