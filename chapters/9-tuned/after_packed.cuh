/// @file
/// What exercise 9.4 is given: the answers to 9.2 and 9.3. All 32 lanes call each function.
#pragma once

#include "device/part.cuh"
#include "tuned.h"

/// Fills the part's shared memory with its items, and then with `padding`.
__device__ inline void load_padded(WarpPart part, int32_t padding)
{
    if (part.length == PART_ITEMS) {
        for (unsigned i = lane_index(); i < PART_VECTORS; i += WARP_SIZE)
            ((int4 *)part.items)[i] = ((const int4 *)part.from)[i];
    } else {
        for (unsigned i = lane_index(); i < PART_ITEMS; i += WARP_SIZE)
            part.items[i] = i < part.length ? part.from[i] : padding;
    }
    __syncwarp(); // lanes go on to read what others loaded
}

/// How many of a padded part's items are above the threshold. Every lane gets the result.
__device__ inline unsigned count_kept(const int32_t *items, int32_t threshold)
{
    unsigned kept = 0;
    for (unsigned row = 0; row < PART_VECTORS; row += WARP_SIZE) {
        int4 v = ((const int4 *)items)[row + lane_index()];
        kept += (v.x > threshold) + (v.y > threshold) + (v.z > threshold) + (v.w > threshold);
    }
    return warp_sum(kept);
}

/// Moves a padded part's kept items to its front, in order.
__device__ inline void pack(int32_t *items, int32_t threshold)
{
    unsigned place = 0;
    for (unsigned row = 0; row < PART_ITEMS; row += WARP_SIZE) {
        int32_t item = items[row + lane_index()];
        __syncwarp(); // every lane has read its item before another writes over it
        unsigned kept_lanes = __ballot_sync(ALL_LANES, item > threshold);
        if (item > threshold)
            items[place + __popc(kept_lanes & lanes_below_me())] = item;
        place += __popc(kept_lanes);
    }
}
