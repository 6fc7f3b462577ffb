/// @file
/// Loading a warp's part of a tile with `cp.async`, for GPUs without TMA. It gives away 9.2.
#pragma once

#include "lanes.cuh"

/// Copies whole vectors from global to shared memory, each lane taking every 32nd. All 32 lanes
/// call it, with the same arguments, and need a __syncwarp before they read each other's vectors.
__device__ inline void load_vectors(uint4 *to, const uint4 *from, unsigned vectors)
{
#if __CUDA_ARCH__ >= 800
    for (unsigned i = lane_index(); i < vectors; i += WARP_SIZE)
        asm volatile("cp.async.cg.shared.global [%0], [%1], 16;"
                     :
                     : "r"((unsigned)__cvta_generic_to_shared(to + i)),
                       "l"(__cvta_generic_to_global(from + i))
                     : "memory");
    asm volatile("cp.async.wait_all;" : : : "memory");
#else
    for (unsigned i = lane_index(); i < vectors; i += WARP_SIZE)
        to[i] = from[i];
#endif
}
