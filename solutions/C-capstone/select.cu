// Exercise C.1: your own select. capstone.h has the contract. To check it: ./course check C.1
#include "capstone.h"

#include <cuda_pipeline_primitives.h>

// Warp 0 only looks back. Each other warp loads, counts, packs and stores one part of the tile.
// A tile of 40 KiB needs no opt-in on any GPU, and five of them fit an H100's SM.
constexpr unsigned WARP_SIZE = 32, ALL_LANES = 0xffffffff, LINE_BYTES = 128;
constexpr unsigned PARTS = 8, PART_ITEMS = 1280;
constexpr unsigned TILE_ITEMS = PARTS * PART_ITEMS, BLOCK_THREADS = (1 + PARTS) * WARP_SIZE;

// A tile state is one 64-bit word, so it needs no fence: two status bits above a 62-bit count.
constexpr uint64_t EMPTY = 0, AGGREGATE = 1ULL << 62, INCLUSIVE_PREFIX = 1ULL << 63;
constexpr uint64_t COUNT_BITS = AGGREGATE - 1;

// The scratch is the ticket counter and then the tile states, each in its own cache line.
struct alignas(LINE_BYTES) Line {
    volatile uint64_t state;
};

static __device__ unsigned lane_index()
{
    return threadIdx.x % WARP_SIZE;
}

static __device__ unsigned lanes_below_me()
{
    return (1U << lane_index()) - 1;
}

// All 32 lanes call this function and those below it, and all get the result.
template <typename Number>
static __device__ Number warp_sum(Number value)
{
    for (int distance = WARP_SIZE / 2; distance > 0; distance /= 2)
        value += __shfl_xor_sync(ALL_LANES, value, distance);
    return value;
}

// Publishes the aggregate, looks back, publishes the inclusive prefix, and returns the exclusive.
static __device__ uint64_t look_back(Line *lines, unsigned tile, unsigned aggregate)
{
    if (lane_index() == 0)
        lines[tile].state = AGGREGATE | aggregate;
    uint64_t sum = 0;
    unsigned prefix_lanes = 0;
    for (int earlier = (int)(tile - 1 - lane_index()); !prefix_lanes; earlier -= (int)WARP_SIZE) {
        uint64_t state = INCLUSIVE_PREFIX; // what lies before tile 0
        do {
            if (earlier >= 0)
                state = lines[earlier].state;
        } while (__any_sync(ALL_LANES, state == EMPTY));
        prefix_lanes = __ballot_sync(ALL_LANES, state >= INCLUSIVE_PREFIX);
        if (!(prefix_lanes & lanes_below_me())) // or else a nearer prefix covers this tile
            sum += state & COUNT_BITS;
    }
    sum = warp_sum(sum);
    if (lane_index() == 0)
        lines[tile].state = INCLUSIVE_PREFIX | (sum + aggregate);
    return sum;
}

// Fills a part with the items from in[first] on, and with `padding` past the end of the input.
static __device__ void load_part(int32_t *part, const int32_t *in, uint64_t first, uint64_t n,
                                 int32_t padding)
{
    if (first + PART_ITEMS <= n && (uintptr_t)in % sizeof(int4) == 0) {
#pragma unroll
        for (unsigned row = 0; row < PART_ITEMS; row += 4 * WARP_SIZE) {
            unsigned i = row + 4 * lane_index();
            __pipeline_memcpy_async(part + i, in + first + i, sizeof(int4));
        }
    } else {
        for (unsigned i = lane_index(); i < PART_ITEMS; i += WARP_SIZE) {
            if (first + i < n)
                __pipeline_memcpy_async(part + i, in + first + i, sizeof *in);
            else
                part[i] = padding;
        }
    }
    __pipeline_commit();
    __pipeline_wait_prior(0);
    __syncwarp(); // lanes go on to read what others loaded
}

static __device__ unsigned count_kept(const int32_t *part, int32_t threshold)
{
    unsigned kept = 0;
    for (unsigned row = 0; row < PART_ITEMS; row += 4 * WARP_SIZE) {
        int4 v = ((const int4 *)(part + row))[lane_index()];
        kept += (v.x > threshold) + (v.y > threshold) + (v.z > threshold) + (v.w > threshold);
    }
    return warp_sum(kept);
}

// Moves a part's kept items to its front, in order.
static __device__ void pack(int32_t *part, int32_t threshold)
{
    unsigned packed = 0;
    for (unsigned row = 0; row < PART_ITEMS; row += WARP_SIZE) {
        int32_t item = part[row + lane_index()];
        __syncwarp(); // every lane has read its item before another overwrites it
        unsigned kept_lanes = __ballot_sync(ALL_LANES, item > threshold);
        if (item > threshold)
            part[packed + __popc(kept_lanes & lanes_below_me())] = item;
        packed += __popc(kept_lanes);
    }
}

// The loop starts at the cache line boundary before `to`, so that each store writes a whole line.
static __device__ void store_part(int32_t *to, const int32_t *part, unsigned kept)
{
    int misalignment = (int)((uintptr_t)to % LINE_BYTES / sizeof *to);
    for (int i = (int)lane_index() - misalignment; i < (int)kept; i += WARP_SIZE)
        if (i >= 0)
            to[i] = part[i];
}

static __global__ void __launch_bounds__(BLOCK_THREADS)
    select_kernel(const int32_t *in, uint64_t n, int32_t threshold, int32_t *out, uint64_t *count,
                  unsigned *tickets, Line *lines)
{
    __shared__ __align__(sizeof(int4)) int32_t parts[PARTS][PART_ITEMS];
    __shared__ unsigned tile, kept_by_part[PARTS];
    __shared__ uint64_t before_tile;
    unsigned lane = lane_index(), warp = threadIdx.x / WARP_SIZE, part = warp - 1;

    if (threadIdx.x == 0)
        tile = atomicAdd(tickets, 1);
    __syncthreads(); // the ticket is written before it is read

    if (warp > 0) {
        uint64_t first = (uint64_t)tile * TILE_ITEMS + part * PART_ITEMS;
        load_part(parts[part], in, first, n, threshold); // an item equal to it is rejected
        unsigned kept = count_kept(parts[part], threshold);
        if (lane == 0)
            kept_by_part[part] = kept;
    }
    __syncthreads(); // every part's count is written before any is read

    if (warp > 0) {
        pack(parts[part], threshold);
    } else {
        unsigned aggregate = warp_sum(lane < PARTS ? kept_by_part[lane] : 0);
        uint64_t before = look_back(lines, tile, aggregate);
        if (lane == 0)
            before_tile = before;
        if (lane == 0 && tile == gridDim.x - 1)
            *count = before + aggregate;
    }
    __syncthreads(); // both the look-back and the packing are done

    if (warp > 0) {
        uint64_t before = before_tile + warp_sum(lane < part ? kept_by_part[lane] : 0);
        store_part(out + before, parts[part], kept_by_part[part]);
    }
}

// The last tile is short, or even empty, so an empty input has a block to set its count.
static unsigned tile_count(uint64_t n)
{
    return (unsigned)(n / TILE_ITEMS) + 1;
}

size_t select_scratch_bytes(uint64_t n)
{
    return (1 + tile_count(n)) * sizeof(Line);
}

cudaError_t select_greater(const int32_t *d_in, uint64_t n, int32_t threshold, int32_t *d_out,
                           uint64_t *d_count, void *d_scratch, cudaStream_t stream)
{
    cudaError_t status = cudaMemsetAsync(d_scratch, 0, select_scratch_bytes(n), stream);
    if (status != cudaSuccess)
        return status;
    select_kernel<<<tile_count(n), BLOCK_THREADS, 0, stream>>>(
        d_in, n, threshold, d_out, d_count, (unsigned *)d_scratch, (Line *)d_scratch + 1);
    return cudaGetLastError();
}
