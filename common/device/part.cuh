/// @file
/// Chapter 9's tile in shared memory. Warp 0 looks back, and every other warp holds one part.
#pragma once

#include "look_back.cuh"

constexpr unsigned VECTOR_BYTES = sizeof(int4);              ///< A vector is four items.
constexpr unsigned PART_BYTES = 6 * 1024;                    ///< A part is 1,536 items.
constexpr unsigned PART_VECTORS = PART_BYTES / VECTOR_BYTES; ///< 12 for each lane.
constexpr int MAX_PARTS = 12;                                ///< A tile of 72 KiB.
constexpr int BLOCKS_PER_SM = 3; ///< While one looks back, the others load and store.

/// Limits a kernel to 48 registers per thread, so that registers too allow three resident blocks.
#define TUNED_KERNEL static __global__ __maxnreg__(48)

/// A warp's part of a tile.
struct WarpPart {
    const int32_t *from; ///< Its first item in the input, at a multiple of 16 bytes.
    int32_t *items;      ///< PART_BYTES of shared memory, also aligned. Warp 0 has none.
    unsigned length;     ///< How many items: fewer at the end of the input, and 0 for warp 0.
};

/// This warp's part of a tile. It has a single return because with two, nvcc 13.0 cannot tell that
/// `from` and `items` never alias, and keeps only one load in flight.
__device__ inline WarpPart my_part(const int32_t *in, unsigned n, unsigned tile)
{
    extern __shared__ __align__(128) int32_t tile_items[]; // the launch sets its size
    unsigned parts = blockDim.x / WARP_SIZE - 1, part_items = PART_BYTES / sizeof *in;
    unsigned worker = warp_index() == 0 ? 0 : warp_index() - 1;
    unsigned first = min((tile * parts + worker) * part_items, n);
    unsigned length = warp_index() == 0 ? 0 : min(n - first, part_items);
    return WarpPart{in + first, tile_items + worker * part_items, length};
}

/// Copies a packed part to the output. All 32 lanes call it. A few skip the first iteration, so
/// that every later one starts at a cache line, which holds one item per lane.
__device__ inline void store_part(int32_t *to, const int32_t *from, unsigned bytes)
{
    int idle_lanes = (int)((uintptr_t)to / sizeof *to % WARP_SIZE);
#pragma unroll 1 // unrolling makes the select slower when most items are kept
    for (int i = (int)lane_index() - idle_lanes; i < (int)(bytes / sizeof *to); i += WARP_SIZE)
        if (i >= 0)
            to[i] = from[i];
}

/// Clears the ticket counter and the tile states, and launches one block per tile. A tile has as
/// many parts as shared memory allows: 12 on an H100, and 3 on a T4.
template <typename Kernel>
cudaError_t launch_tiles(Kernel *kernel, const int32_t *d_in, unsigned n, int32_t threshold,
                         int32_t *d_out, unsigned *d_count, void *d_scratch)
{
    const int OTHER_BYTES = 2048; // a block's static shared memory, and what CUDA reserves
    int gpu = 0, bytes = 0;
    cudaError_t status = cudaGetDevice(&gpu);
    if (status == cudaSuccess)
        status = cudaDeviceGetAttribute(&bytes, cudaDevAttrMaxSharedMemoryPerMultiprocessor, gpu);
    if (status != cudaSuccess)
        return status;
    int fit = (bytes / BLOCKS_PER_SM - OTHER_BYTES) / (int)PART_BYTES;
    int parts = fit < MAX_PARTS ? fit : MAX_PARTS;
    int shared = parts * (int)PART_BYTES;
    unsigned tiles = n == 0 ? 1 : (n - 1) / (shared / sizeof *d_in) + 1;
    TileStates states = {(uint64_t *)d_scratch, 16}; // one cache line each

    // A kernel must opt in to more than 48 KiB of dynamic shared memory.
    status = cudaFuncSetAttribute(kernel, cudaFuncAttributeMaxDynamicSharedMemorySize, shared);
    if (status == cudaSuccess)
        status = cudaMemset(d_scratch, 0, sizeof(uint64_t) * states.stride * (1 + tiles));
    if (status != cudaSuccess)
        return status;
    kernel<<<tiles, (1 + parts) * WARP_SIZE, shared>>>(d_in, n, threshold, d_out, d_count, states);
    return cudaGetLastError();
}
