/// @file
/// Ranks and scans across a warp: the answers to chapter 2. warp_sum comes with lanes.cuh.
///
/// All 32 lanes call each function, including those past the end of the input. None of them orders
/// memory: lanes that pass values through memory also need __syncwarp.
#pragma once

#include "lanes.cuh"

/// Position of this lane's item among the warp's kept items.
__device__ inline unsigned warp_rank(bool keep)
{
    unsigned kept_lanes = __ballot_sync(ALL_LANES, keep);
    return __popc(kept_lanes & lanes_below_me());
}

/// How many lanes keep their item. Every lane gets the result.
__device__ inline unsigned warp_count(bool keep)
{
    return __popc(__ballot_sync(ALL_LANES, keep));
}

/// The sum of the values of this lane and of those before it, by a Kogge-Stone scan.
__device__ inline unsigned warp_inclusive_scan(unsigned value)
{
    for (unsigned distance = 1; distance < WARP_SIZE; distance *= 2) {
        unsigned earlier = __shfl_up_sync(ALL_LANES, value, distance);
        if (lane_index() >= distance)
            value += earlier;
    }
    return value;
}

/// The sum of the values of the lanes before this one.
__device__ inline unsigned warp_exclusive_scan(unsigned value)
{
    return warp_inclusive_scan(value) - value;
}
