/// @file
/// What exercise 9.2 is given: the tile of part.cuh, and the look-back of a whole block.
#pragma once

#include "device/part.cuh"
#include "device/tile_states.cuh"
#include "device/warp.cuh"
#include "tuned.h"

static_assert(PART_ITEMS * sizeof(int32_t) == PART_BYTES, "tuned.h and part.cuh must agree");

/// The output index of this warp's first kept item. The whole block calls it, once, each lane with
/// its warp's count. The last tile sets `*total`.
__device__ inline uint64_t kept_before_warp(TileStates states, Ticket ticket, unsigned kept,
                                            unsigned *total)
{
    __shared__ TileCounts counts;
    start_look_back(&counts, states, ticket, kept, total);
    return finish_look_back(&counts);
}
