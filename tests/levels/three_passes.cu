// An answer to C.1 in the manner of chapter 4: count, scan and scatter, with one tile per warp.
#include "capstone.h"

constexpr unsigned TILE = 4096, ALL = 0xffffffff;

// Without `out` it counts each tile, and with it scatters.
__global__ void sweep(const int32_t *in, uint64_t n, int32_t threshold, int32_t *out,
                      uint64_t *sums)
{
    uint64_t first = (uint64_t)blockIdx.x * TILE, next = out ? sums[blockIdx.x] : 0;
    for (uint64_t row = first; row < min(first + TILE, n); row += 32) {
        int32_t item = row + threadIdx.x < n ? in[row + threadIdx.x] : threshold;
        unsigned kept_lanes = __ballot_sync(ALL, item > threshold);
        if (out && item > threshold)
            out[next + __popc(kept_lanes & ((1U << threadIdx.x) - 1))] = item;
        next += __popc(kept_lanes);
    }
    if (!out && threadIdx.x == 0)
        sums[blockIdx.x] = next;
}

// Each thread of one block takes a share of the tiles.
__global__ void scan(uint64_t *sums, uint64_t tiles, uint64_t *count)
{
    __shared__ uint64_t totals[256];
    uint64_t share = tiles / 256 + 1, first = threadIdx.x * share, sum = 0;
    for (uint64_t i = first; i < min(first + share, tiles); i++)
        sum += sums[i];
    totals[threadIdx.x] = sum;
    __syncthreads();
    sum = 0;
    for (unsigned i = 0; i < threadIdx.x; i++)
        sum += totals[i];
    for (uint64_t i = first; i < min(first + share, tiles); i++) {
        uint64_t kept = sums[i];
        sums[i] = sum;
        sum += kept;
    }
    if (threadIdx.x == 255)
        *count = sum;
}

size_t select_scratch_bytes(uint64_t n)
{
    return (n / TILE + 1) * sizeof(uint64_t);
}

cudaError_t select_greater(const int32_t *d_in, uint64_t n, int32_t threshold, int32_t *d_out,
                           uint64_t *d_count, void *d_scratch, cudaStream_t stream)
{
    uint64_t tiles = n / TILE + 1, *sums = (uint64_t *)d_scratch;
    sweep<<<tiles, 32, 0, stream>>>(d_in, n, threshold, nullptr, sums);
    scan<<<1, 256, 0, stream>>>(sums, tiles, d_count);
    sweep<<<tiles, 32, 0, stream>>>(d_in, n, threshold, d_out, sums);
    return cudaGetLastError();
}
