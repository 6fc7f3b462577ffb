// An answer to C.1 in the manner of chapter 8: a tile in registers, and unpadded tile states.
#include "capstone.h"

constexpr unsigned WARPS = 8, ROWS = 16, STRIDE = 1;
constexpr unsigned TILE = WARPS * ROWS * 32, ALL = 0xffffffff;
constexpr uint64_t AGGREGATE = 1ULL << 62, PREFIX = 1ULL << 63;

template <typename Number>
__device__ Number warp_sum(Number value)
{
    for (int distance = 16; distance > 0; distance /= 2)
        value += __shfl_xor_sync(ALL, value, distance);
    return value;
}

__device__ uint64_t look_back(const volatile uint64_t *states, int tile, int lane)
{
    uint64_t sum = 0;
    for (int64_t earlier = tile - 1 - lane;; earlier -= 32) {
        uint64_t state = PREFIX;
        while (earlier >= 0 && (state = states[earlier * STRIDE]) == 0)
            continue;
        unsigned prefixes = __ballot_sync(ALL, state >= PREFIX);
        sum += prefixes & ((1U << lane) - 1) ? 0 : state % AGGREGATE;
        if (prefixes)
            return warp_sum(sum);
    }
}

__global__ void kernel(const int32_t *in, uint64_t n, int32_t threshold, int32_t *out,
                       uint64_t *count, unsigned *tickets, volatile uint64_t *states)
{
    __shared__ uint64_t tile, before_tile;
    __shared__ unsigned kept_by_warp[WARPS];
    unsigned lane = threadIdx.x % 32, warp = threadIdx.x / 32, kept = 0;
    if (threadIdx.x == 0)
        tile = atomicAdd(tickets, 1);
    __syncthreads();

    uint64_t first = tile * TILE + (warp * ROWS * 32 + lane);
    unsigned left = first < n ? min(n - first, (uint64_t)TILE) : 0;
    int32_t items[ROWS];
#pragma unroll
    for (unsigned row = 0; row < ROWS; row++) {
        items[row] = row * 32 < left ? in[first + row * 32] : threshold;
        kept += items[row] > threshold;
    }
    kept = warp_sum(kept);
    if (lane == 0)
        kept_by_warp[warp] = kept;
    __syncthreads();

    if (warp == 0) {
        unsigned aggregate = warp_sum(lane < WARPS ? kept_by_warp[lane] : 0);
        if (lane == 0)
            states[tile * STRIDE] = AGGREGATE | aggregate;
        uint64_t before = look_back(states, (int)tile, (int)lane);
        if (lane == 0) {
            states[tile * STRIDE] = PREFIX | (before + aggregate);
            before_tile = before;
        }
        if (lane == 0 && tile == gridDim.x - 1)
            *count = before + aggregate;
    }
    __syncthreads();

    out += before_tile;
    unsigned next = warp_sum(lane < warp ? kept_by_warp[lane] : 0);
#pragma unroll
    for (unsigned row = 0; row < ROWS; row++) {
        unsigned kept_lanes = __ballot_sync(ALL, items[row] > threshold);
        if (items[row] > threshold)
            out[next + __popc(kept_lanes & ((1U << lane) - 1))] = items[row];
        next += __popc(kept_lanes);
    }
}

size_t select_scratch_bytes(uint64_t n)
{
    return (n / TILE + 2) * STRIDE * sizeof(uint64_t);
}

cudaError_t select_greater(const int32_t *d_in, uint64_t n, int32_t threshold, int32_t *d_out,
                           uint64_t *d_count, void *d_scratch, cudaStream_t stream)
{
    cudaError_t status = cudaMemsetAsync(d_scratch, 0, select_scratch_bytes(n), stream);
    if (status != cudaSuccess)
        return status;
    kernel<<<n / TILE + 1, WARPS * 32, 0, stream>>>(
        d_in, n, threshold, d_out, d_count, (unsigned *)d_scratch, (uint64_t *)d_scratch + STRIDE);
    return cudaGetLastError();
}
