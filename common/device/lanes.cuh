/// @file
/// A thread's position in its warp, and a sum over it. For one-dimensional blocks of whole warps.
#pragma once

/// Threads in a warp. Each is called a lane.
constexpr unsigned WARP_SIZE = 32;

/// The member mask that names every lane, for votes and shuffles.
constexpr unsigned ALL_LANES = 0xffffffffU;

/// This thread's index in its warp, from 0 to 31.
__device__ inline unsigned lane_index()
{
    return threadIdx.x % WARP_SIZE;
}

/// This warp's index in its block.
__device__ inline unsigned warp_index()
{
    return threadIdx.x / WARP_SIZE;
}

/// A mask with a bit set for each lane before this one.
__device__ inline unsigned lanes_below_me()
{
    return (1U << lane_index()) - 1;
}

/// The sum of the warp's values. All 32 lanes call it, and each gets the result.
__device__ inline unsigned warp_sum(unsigned value)
{
#if __CUDA_ARCH__ >= 800
    return __reduce_add_sync(ALL_LANES, value);
#else
    for (int distance = WARP_SIZE / 2; distance > 0; distance /= 2)
        value += __shfl_xor_sync(ALL_LANES, value, distance);
    return value;
#endif
}
