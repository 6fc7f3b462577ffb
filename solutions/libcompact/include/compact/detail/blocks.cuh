/// @file
/// The course's building blocks, kept out of the caller's namespace, and what all kernels share.
#pragma once

#include "plan.h"

#include <cuda_runtime.h>
#include <stdint.h>

#pragma push_macro("WARP_SIZE") // Many programs define it.
#undef WARP_SIZE

namespace compact_detail {

#include "device/bulk_copy.cuh"
#include "device/load_part.cuh"
#include "device/part.cuh"
#include "device/relaxed.cuh"
#include "device/warp.cuh"

/// WARP_SIZE, under a name that the caller's macro leaves alone.
constexpr unsigned LANES = WARP_SIZE;

/// Few enough registers for three blocks to be resident on an SM.
#define COMPACT_KERNEL __global__ __maxnreg__(48)

/// This warp's number among the block's workers. Warp 0, which looks back, is given 0 as well.
__device__ inline unsigned worker_index()
{
    return max(warp_index(), 1U) - 1;
}

/// This worker's shared memory.
__device__ inline char *shared_memory(const CompactPlan &plan)
{
    extern __shared__ __align__(128) char compact_tile[];
    return compact_tile + (size_t)(worker_index() * plan.warp_bytes);
}

/// Shortens a plan to the length on the device, if it has one. Returns whether this block still has
/// a tile to work on.
__device__ inline bool read_length(CompactPlan *plan)
{
    if (!plan->device_length)
        return true;
    plan->in.length = min(*plan->device_length, plan->in.length);
    plan->tiles = compact_tiles(plan);
    return blockIdx.x < plan->tiles;
}

/// How many of `kept` items fit the output, after `before` others.
__device__ inline unsigned fitting(const CompactPlan &plan, uint64_t before, unsigned kept)
{
    uint64_t room = plan.out.capacity - min(before, plan.out.capacity);
    return (unsigned)min(room, (uint64_t)kept);
}

} // namespace compact_detail

#pragma pop_macro("WARP_SIZE")
