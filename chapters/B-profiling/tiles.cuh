/// @file
/// What the three selects share. Each has one block per tile, and one atomic per block.
#pragma once

#include "device/block.cuh"
#include "profiling.h"

/// Item `i`, or past the end of the input a value that is rejected.
__device__ inline int32_t load_item(const int32_t *in, unsigned i, unsigned n, int32_t threshold)
{
    return i < n ? in[i] : threshold;
}

/// Reserves `kept` output indices for the block, and returns the first. The whole block calls it.
__device__ inline unsigned reserve_for_block(unsigned *count, unsigned kept)
{
    return block_broadcast(threadIdx.x == 0 ? atomicAdd(count, kept) : 0);
}

/// A select's kernel.
typedef void SelectKernel(const int32_t *in, unsigned n, int32_t threshold, int32_t *out,
                          unsigned *count);

/// Resets the count, and launches one block of `block_threads` for every `tile_items` items.
inline cudaError_t launch_tiles(SelectKernel *kernel, unsigned block_threads, unsigned tile_items,
                                const int32_t *d_in, unsigned n, int32_t threshold, int32_t *d_out,
                                unsigned *d_count)
{
    cudaError_t status = cudaMemset(d_count, 0, sizeof *d_count);
    if (status != cudaSuccess || n == 0)
        return status;
    kernel<<<(n - 1) / tile_items + 1, block_threads>>>(d_in, n, threshold, d_out, d_count);
    return cudaGetLastError();
}
