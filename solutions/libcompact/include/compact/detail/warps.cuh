/// @file
/// A thread's place in its block, and sums across a warp. All 32 lanes call each sum.
///
/// The library has its own, so that including it brings none of the course's names into a program.
#pragma once

#include "plan.h"

#include <cuda_runtime.h>

namespace compact_detail {

constexpr unsigned LANES = 32;        ///< In a warp.
constexpr unsigned EVERY_LANE = ~0U;  ///< The member mask of a whole warp.
constexpr unsigned VECTOR_BYTES = 16; ///< The widest load or store.

/// This thread's index in its warp.
__device__ inline unsigned lane_index()
{
    return threadIdx.x % LANES;
}

/// This warp's index among the workers, which follow the block's helpers.
__device__ inline unsigned worker_index()
{
    return threadIdx.x / LANES - COMPACT_HELPERS;
}

/// The sum of the values of the lanes before this one.
__device__ inline unsigned sum_of_earlier_lanes(unsigned value)
{
    unsigned sum = value;
#pragma unroll
    for (unsigned distance = 1; distance < LANES; distance *= 2)
        asm volatile("{ .reg .u32 earlier; .reg .pred exists;\n" // C++ cannot get the predicate.
                     "shfl.sync.up.b32 earlier|exists, %0, %1, 0, -1;\n"
                     "@exists add.u32 %0, %0, earlier; }"
                     : "+r"(sum)
                     : "r"(distance));
    return sum - value;
}

/// The sum of all 32 values, in every lane.
__device__ inline unsigned sum_of_lanes(unsigned value)
{
#if __CUDA_ARCH__ >= 800
    return __reduce_add_sync(EVERY_LANE, value);
#else
    return __shfl_sync(EVERY_LANE, sum_of_earlier_lanes(value) + value, LANES - 1);
#endif
}

} // namespace compact_detail
