// Exercise C.2: run-length encoding. capstone.h has the contract. To check it: ./course check C.2
#include "capstone.h"

#include <cuda_pipeline_primitives.h>

// This is a select of the items that end a run, and a length is the distance between two ends.
// An end is the index one past a run's last item. Warp 0 only looks back. Each other warp loads one
// part of the tile, counts its ends, lists them, and stores their runs.
constexpr unsigned WARP_SIZE = 32, ALL_LANES = 0xffffffff, LINE_BYTES = 128;
constexpr unsigned PARTS = 7, PART_ITEMS = 1024;
constexpr unsigned TILE_ITEMS = PARTS * PART_ITEMS, BLOCK_THREADS = (1 + PARTS) * WARP_SIZE;

// What is scanned: how many runs end in a stretch of the input, and the last of their ends, or 0.
struct Ends {
    unsigned count, last;
};

// A tile state is one 64-bit word, so it needs no fence: two status bits, and 31 for each number.
constexpr uint64_t EMPTY = 0, AGGREGATE = 1ULL << 62, INCLUSIVE_PREFIX = 1ULL << 63;
constexpr unsigned FIELD_BITS = 31, FIELD_MASK = (1U << FIELD_BITS) - 1;

// The scratch is the ticket counter and then the tile states, each in its own cache line.
struct alignas(LINE_BYTES) StateLine {
    volatile uint64_t state;
};

struct alignas(sizeof(int4)) Part {
    int32_t items[PART_ITEMS + 1]; // and the next part's first
    uint16_t ends[PART_ITEMS];     // counted from the part's start
};

static __device__ unsigned lane_index()
{
    return threadIdx.x % WARP_SIZE;
}

static __device__ unsigned lanes_below_me()
{
    return (1U << lane_index()) - 1;
}

// The scan's operator. Ends only grow, so the later is the greater, and the order does not matter.
static __device__ Ends combine(Ends a, Ends b)
{
    return {a.count + b.count, max(a.last, b.last)};
}

static __device__ uint64_t make_state(uint64_t status, Ends ends)
{
    return status | (uint64_t)ends.count << FIELD_BITS | ends.last;
}

static __device__ Ends ends_in(uint64_t state)
{
    return {(unsigned)(state >> FIELD_BITS) & FIELD_MASK, (unsigned)state & FIELD_MASK};
}

// All 32 lanes call this function and those below it, and all get the result.
static __device__ Ends warp_combine(Ends ends)
{
#if __CUDA_ARCH__ >= 800
    return {__reduce_add_sync(ALL_LANES, ends.count), __reduce_max_sync(ALL_LANES, ends.last)};
#else
    for (int distance = WARP_SIZE / 2; distance > 0; distance /= 2)
        ends = combine(ends, {__shfl_xor_sync(ALL_LANES, ends.count, distance),
                              __shfl_xor_sync(ALL_LANES, ends.last, distance)});
    return ends;
#endif
}

// Publishes the aggregate, looks back, publishes the inclusive prefix, and returns the exclusive.
static __device__ Ends look_back(StateLine *lines, unsigned tile, Ends aggregate)
{
    if (lane_index() == 0)
        lines[tile].state = make_state(AGGREGATE, aggregate);
    Ends before = {};
    unsigned prefix_lanes = 0;
    for (int earlier = (int)(tile - 1 - lane_index()); !prefix_lanes; earlier -= (int)WARP_SIZE) {
        uint64_t state = INCLUSIVE_PREFIX; // what lies before tile 0
        do {
            if (earlier >= 0)
                state = lines[earlier].state;
        } while (__any_sync(ALL_LANES, state == EMPTY));
        prefix_lanes = __ballot_sync(ALL_LANES, state >= INCLUSIVE_PREFIX);
        if (!(prefix_lanes & lanes_below_me())) // or else a nearer prefix covers this tile
            before = combine(before, ends_in(state));
    }
    before = warp_combine(before);
    if (lane_index() == 0)
        lines[tile].state = make_state(INCLUSIVE_PREFIX, combine(before, aggregate));
    return before;
}

// Loads the items from in[first] on. The padding past the end of the input differs from the last
// item, so that the last run ends, and never changes, so that no other does.
static __device__ void load_part(int32_t *items, const int32_t *in, unsigned first, unsigned n)
{
    if (first + PART_ITEMS < n && (uintptr_t)in % sizeof(int4) == 0) {
#pragma unroll
        for (unsigned row = 0; row < PART_ITEMS; row += 4 * WARP_SIZE) {
            unsigned i = row + 4 * lane_index();
            __pipeline_memcpy_async(items + i, in + first + i, sizeof(int4));
        }
        if (lane_index() == 0)
            __pipeline_memcpy_async(items + PART_ITEMS, in + first + PART_ITEMS, sizeof *in);
    } else {
        for (unsigned i = lane_index(); i <= PART_ITEMS; i += WARP_SIZE) {
            if (first + i < n)
                __pipeline_memcpy_async(items + i, in + first + i, sizeof *in);
            else
                items[i] = first < n ? ~in[n - 1] : 0;
        }
    }
    __pipeline_commit();
    __pipeline_wait_prior(0);
    __syncwarp(); // lanes go on to read what others loaded
}

// Later tiles are waiting for this, so the slower listing is left until the look-back.
static __device__ Ends count_ends(const int32_t *items, unsigned first)
{
    Ends ends = {};
#pragma unroll
    for (unsigned row = 0; row < PART_ITEMS; row += WARP_SIZE) {
        unsigned i = row + lane_index();
        if (items[i] != items[i + 1])
            ends = {ends.count + 1, first + i + 1};
    }
    return warp_combine(ends);
}

static __device__ void list_ends(Part *part)
{
    unsigned count = 0;
#pragma unroll
    for (unsigned row = 0; row < PART_ITEMS; row += WARP_SIZE) {
        unsigned i = row + lane_index();
        bool ends_run = part->items[i] != part->items[i + 1];
        unsigned ending_lanes = __ballot_sync(ALL_LANES, ends_run);
        if (ends_run)
            part->ends[count + __popc(ending_lanes & lanes_below_me())] = i + 1;
        count += __popc(ending_lanes);
    }
}

// The part's first run began at `first_start`, which is negative if that was in an earlier part.
// The loop starts at the cache line boundary before `values`, so that stores write whole lines.
static __device__ void store_runs(int32_t *values, unsigned *lengths, const Part *part,
                                  unsigned count, int first_start)
{
    int misalignment = (int)((uintptr_t)values % LINE_BYTES / sizeof *values);
    for (int run = (int)lane_index() - misalignment; run < (int)count; run += WARP_SIZE) {
        if (run < 0)
            continue;
        int end = part->ends[run];
        values[run] = part->items[end - 1];
        lengths[run] = end - (run > 0 ? part->ends[run - 1] : first_start);
    }
}

static __global__ void __launch_bounds__(BLOCK_THREADS)
    encode_kernel(const int32_t *in, unsigned n, int32_t *values, unsigned *lengths,
                  unsigned *count, unsigned *tickets, StateLine *lines)
{
    __shared__ Part parts[PARTS];
    __shared__ Ends ends_by_part[PARTS], before_tile;
    __shared__ unsigned tile;
    unsigned lane = lane_index(), warp = threadIdx.x / WARP_SIZE, part = warp - 1;

    if (threadIdx.x == 0)
        tile = atomicAdd(tickets, 1);
    __syncthreads(); // the ticket is written before it is read

    unsigned first = tile * TILE_ITEMS + part * PART_ITEMS;
    if (warp > 0) {
        load_part(parts[part].items, in, first, n);
        Ends ends = count_ends(parts[part].items, first);
        if (lane == 0)
            ends_by_part[part] = ends;
    }
    __syncthreads(); // every part's ends are written before any are read

    if (warp == 0) {
        Ends aggregate = warp_combine(lane < PARTS ? ends_by_part[lane] : Ends{});
        Ends before = look_back(lines, tile, aggregate);
        if (lane == 0)
            before_tile = before;
        if (lane == 0 && tile == gridDim.x - 1)
            *count = before.count + aggregate.count;
    } else if (ends_by_part[part].count > 0) {
        list_ends(&parts[part]);
    }
    __syncthreads(); // both the look-back and the lists are done

    if (warp > 0) {
        Ends before = combine(before_tile, warp_combine(lane < part ? ends_by_part[lane] : Ends{}));
        store_runs(values + before.count, lengths + before.count, &parts[part],
                   ends_by_part[part].count, (int)(before.last - first));
    }
}

// The last tile is short, or even empty, so an empty input has a block to set its count.
static unsigned tile_count(unsigned n)
{
    return n / TILE_ITEMS + 1;
}

size_t encode_scratch_bytes(unsigned n)
{
    return (1 + tile_count(n)) * sizeof(StateLine);
}

cudaError_t encode_runs(const int32_t *d_in, unsigned n, int32_t *d_values, unsigned *d_lengths,
                        unsigned *d_count, void *d_scratch, cudaStream_t stream)
{
    cudaError_t status = cudaMemsetAsync(d_scratch, 0, encode_scratch_bytes(n), stream);
    if (status != cudaSuccess)
        return status;
    encode_kernel<<<tile_count(n), BLOCK_THREADS, 0, stream>>>(
        d_in, n, d_values, d_lengths, d_count, (unsigned *)d_scratch, (StateLine *)d_scratch + 1);
    return cudaGetLastError();
}
