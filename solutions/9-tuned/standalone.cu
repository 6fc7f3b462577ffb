// Chapter 9 in one file: the whole tuned select, stable and in a single pass.
//     nvcc -O3 -arch=sm_75 -gencode=arch=compute_90,code=compute_90 standalone.cu -o select
//     ./select [ITEMS [PERCENT_KEPT]]
//
// A select is memory-bound, and a block has no loads in flight during its decoupled look-back
// (Merrill and Garland, 2016). So tiles are large, to make look-backs rare, and three blocks share
// an SM, to hide their latency. Warp 0 only looks back. Each other warp loads one part of the tile
// into shared memory, counts its kept items, packs them during the look-back, and stores them.
//
// The nvcc line builds two versions: one with TMA for compute capability 9.0 and newer, and one
// with vectorized loads for older GPUs. It needs CUDA 12.4 or newer.
#include <cuda/atomic>
#include <stdint.h>
#include <stdio.h>
#include <stdlib.h>

#define CUDA_CHECK(call) check_cuda(call, __LINE__)

static void check_cuda(cudaError_t status, int line)
{
    if (status != cudaSuccess) {
        fprintf(stderr, "CUDA error at line %d: %s\n", line, cudaGetErrorString(status));
        exit(EXIT_FAILURE);
    }
}

constexpr unsigned WARP_SIZE = 32, ALL_LANES = 0xffffffff;
constexpr unsigned LINE_BYTES = 128;  // a cache line
constexpr unsigned PART_ITEMS = 1536; // 6 KiB per warp
constexpr unsigned PART_BYTES = PART_ITEMS * sizeof(int), PART_VECTORS = PART_BYTES / sizeof(int4);
constexpr unsigned MAX_PARTS = 12; // a tile of 72 KiB
constexpr unsigned BLOCKS_PER_SM = 3;

__device__ unsigned lane_index()
{
    return threadIdx.x % WARP_SIZE;
}

__device__ unsigned lanes_below_me()
{
    return (1U << lane_index()) - 1;
}

// All 32 lanes call it, and all get the sum.
__device__ unsigned warp_sum(unsigned value)
{
#if __CUDA_ARCH__ >= 800
    return __reduce_add_sync(ALL_LANES, value);
#else
    for (int distance = WARP_SIZE / 2; distance > 0; distance /= 2)
        value += __shfl_xor_sync(ALL_LANES, value, distance);
    return value;
#endif
}

// What a tile has published so far. Zeroed memory reads as EMPTY.
enum Status : unsigned {
    EMPTY,
    AGGREGATE,        // the value is the number of items that this tile keeps
    INCLUSIVE_PREFIX, // the value also includes all earlier tiles
};

// The status flag and its value share one atomic 64-bit word, so a reader never sees one without
// the other. No other data passes between blocks, so relaxed order is enough, without a fence.
struct alignas(8) TileState {
    Status status;
    unsigned value;
};
using AtomicState = cuda::atomic_ref<TileState, cuda::thread_scope_device>;

// Each state has a cache line to itself, which avoids false sharing between tiles.
struct alignas(LINE_BYTES) PaddedState {
    TileState state;
};

// Returns the tile's exclusive prefix: how many items all earlier tiles keep. One warp calls it,
// and inspects a window of 32 tiles at a time. Lane 0 has the nearest.
__device__ unsigned look_back(PaddedState *states, unsigned tile)
{
    unsigned exclusive_prefix = 0;
    for (int earlier = (int)tile - 1 - (int)lane_index();; earlier -= (int)WARP_SIZE) {
        TileState state = {INCLUSIVE_PREFIX, 0}; // what lies before tile 0
        do {
            if (earlier >= 0)
                state = AtomicState(states[earlier].state).load(cuda::memory_order_relaxed);
        } while (__any_sync(ALL_LANES, state.status == EMPTY));

        // An inclusive prefix in a lower lane already covers this lane's tile.
        unsigned prefix_lanes = __ballot_sync(ALL_LANES, state.status == INCLUSIVE_PREFIX);
        bool covered = (prefix_lanes & lanes_below_me()) != 0;
        exclusive_prefix += warp_sum(covered ? 0 : state.value);
        if (prefix_lanes != 0)
            return exclusive_prefix;
    }
}

// Publishes the aggregate first, so that later tiles need not wait for this tile's look-back.
// One warp calls it, and every lane gets the exclusive prefix.
__device__ unsigned publish_and_look_back(PaddedState *states, unsigned tile, unsigned aggregate)
{
    AtomicState state(states[tile].state);
    if (lane_index() == 0)
        state.store({AGGREGATE, aggregate}, cuda::memory_order_relaxed);
    unsigned exclusive_prefix = look_back(states, tile);
    if (lane_index() == 0)
        state.store({INCLUSIVE_PREFIX, exclusive_prefix + aggregate}, cuda::memory_order_relaxed);
    return exclusive_prefix;
}

// Whether all the bytes that an mbarrier expects have arrived. It takes a shared-memory address.
__device__ inline bool mbarrier_try_wait(unsigned mbarrier)
{
    unsigned arrived;
    asm volatile("{ .reg .pred done;\n"
                 "mbarrier.try_wait.parity.shared::cta.b64 done, [%1], 0;\n"
                 "selp.u32 %0, 1, 0, done; }"
                 : "=r"(arrived)
                 : "r"(mbarrier)
                 : "memory");
    return arrived;
}

// Copies a whole part from global to shared memory. Both addresses are multiples of 16 bytes.
// All 32 lanes call this function and the next four. A warp may call this one once per launch.
__device__ void load_whole_part(int *part, const int *from)
{
#if __CUDA_ARCH__ >= 900
    // One lane asks the Tensor Memory Accelerator (TMA) for all 6 KiB, which then are in flight at
    // once and pass through no registers. An mbarrier counts the bytes as they arrive.
    __shared__ uint64_t mbarriers[1 + MAX_PARTS];
    unsigned mbarrier = (unsigned)__cvta_generic_to_shared(&mbarriers[threadIdx.x / WARP_SIZE]);
    if (lane_index() == 0)
        asm volatile("mbarrier.init.shared::cta.b64 [%0], 1;\n"
                     "fence.proxy.async.shared::cta;\n" // the TMA must see the mbarrier initialized
                     "mbarrier.arrive.expect_tx.shared::cta.b64 _, [%0], %3;\n"
#if __CUDACC_VER_MAJOR__ * 100 + __CUDACC_VER_MINOR__ >= 1208
                     "cp.async.bulk.shared::cta.global.mbarrier::complete_tx::bytes"
#else // the only form before CUDA 12.8; on sm_120 it compiles to a slow call
                     "cp.async.bulk.shared::cluster.global.mbarrier::complete_tx::bytes"
#endif
                     " [%1], [%2], %3, [%0];"
                     :
                     : "r"(mbarrier), "r"((unsigned)__cvta_generic_to_shared(part)),
                       "l"(__cvta_generic_to_global(from)), "r"(PART_BYTES)
                     : "memory");
    __syncwarp(); // the mbarrier is initialized before any lane waits on it
    while (!mbarrier_try_wait(mbarrier)) {
    }
#else
    for (unsigned i = lane_index(); i < PART_VECTORS; i += WARP_SIZE)
        ((int4 *)part)[i] = ((const int4 *)from)[i];
#endif
}

// Fills a part with the items from in[first] on, and with `padding` past the end of the input.
__device__ void load_part(int *part, const int *in, unsigned first, unsigned n, int padding)
{
    if (first + PART_ITEMS <= n) {
        load_whole_part(part, in + first);
    } else {
        for (unsigned i = lane_index(); i < PART_ITEMS; i += WARP_SIZE)
            part[i] = first + i < n ? in[first + i] : padding;
    }
    __syncwarp(); // lanes go on to read what others loaded
}

__device__ unsigned count_kept(const int *part, int threshold)
{
    unsigned kept = 0;
    for (unsigned row = 0; row < PART_VECTORS; row += WARP_SIZE) {
        int4 v = ((const int4 *)part)[row + lane_index()];
        kept += (v.x > threshold) + (v.y > threshold) + (v.z > threshold) + (v.w > threshold);
    }
    return warp_sum(kept);
}

// Moves a part's kept items to its front, in order.
__device__ void pack(int *part, int threshold)
{
    unsigned packed = 0;
    for (unsigned row = 0; row < PART_ITEMS; row += WARP_SIZE) {
        int item = part[row + lane_index()];
        __syncwarp(); // every lane has read its item before another overwrites it
        unsigned kept_lanes = __ballot_sync(ALL_LANES, item > threshold);
        if (item > threshold)
            part[packed + __popc(kept_lanes & lanes_below_me())] = item;
        packed += __popc(kept_lanes);
    }
}

// Copies a packed part to the output. The loop starts at the cache line boundary at or before `to`,
// so that each store by the warp, except the first and the last, writes one whole line.
__device__ void store_part(int *to, const int *part, unsigned kept)
{
    int misalignment = (int)((uintptr_t)to % LINE_BYTES / sizeof(int));
    for (int i = (int)lane_index() - misalignment; i < (int)kept; i += WARP_SIZE)
        if (i >= 0)
            to[i] = part[i];
}

// One block per tile. At 48 registers per thread, three blocks fit an SM's 65,536 registers.
__global__ __maxnreg__(48) void select_kernel(const int *in, unsigned n, int threshold, int *out,
                                              unsigned *count, unsigned *tickets,
                                              PaddedState *states)
{
    extern __shared__ __align__(LINE_BYTES) int tile_items[]; // the launch sets its size
    __shared__ unsigned tile, warp_counts[1 + MAX_PARTS], tile_offset;
    unsigned lane = lane_index(), warp = threadIdx.x / WARP_SIZE;
    unsigned parts = blockDim.x / WARP_SIZE - 1;
    unsigned part_index = warp == 0 ? 0 : warp - 1; // warp 0 never uses its part
    int *part = tile_items + part_index * PART_ITEMS;

    // Blocks may start in any order. With a ticket in place of blockIdx, every earlier tile belongs
    // to a block that has already started, which guarantees the look-back's forward progress.
    if (threadIdx.x == 0)
        tile = atomicAdd(tickets, 1);
    __syncthreads(); // the ticket is written before it is read

    unsigned kept = 0;
    if (warp > 0) {
        unsigned first = (tile * parts + part_index) * PART_ITEMS;
        load_part(part, in, first, n, threshold); // an item equal to the threshold is rejected
        kept = count_kept(part, threshold);
    }
    if (lane == 0)
        warp_counts[warp] = kept;
    __syncthreads(); // every warp's count is written before any is read

    if (warp == 0) {
        unsigned aggregate = warp_sum(lane <= parts ? warp_counts[lane] : 0);
        unsigned exclusive_prefix = publish_and_look_back(states, tile, aggregate);
        if (lane == 0)
            tile_offset = exclusive_prefix;
        if (lane == 0 && tile == gridDim.x - 1)
            *count = exclusive_prefix + aggregate;
    } else if (kept > 0) {
        pack(part, threshold);
    }
    __syncthreads(); // both the look-back and the packing are done

    unsigned offset = tile_offset + warp_sum(lane < warp ? warp_counts[lane] : 0);
    store_part(out + offset, part, kept);
}

struct Plan {
    unsigned tiles, block_threads;
    size_t shared_bytes, scratch_bytes;
};

// Makes tiles as large as the SM's shared memory allows: 12 parts on an H100, and 3 on a T4.
static Plan plan_select(unsigned n)
{
    constexpr unsigned OTHER_BYTES = 2048; // a block's small variables, and what CUDA reserves
    int device, sm_bytes;
    CUDA_CHECK(cudaGetDevice(&device));
    CUDA_CHECK(
        cudaDeviceGetAttribute(&sm_bytes, cudaDevAttrMaxSharedMemoryPerMultiprocessor, device));
    unsigned parts_that_fit = (sm_bytes / BLOCKS_PER_SM - OTHER_BYTES) / PART_BYTES;
    unsigned parts = parts_that_fit < MAX_PARTS ? parts_that_fit : MAX_PARTS;

    Plan plan;
    plan.tiles = n / (parts * PART_ITEMS) + 1; // the last is short, or even empty
    plan.block_threads = (1 + parts) * WARP_SIZE;
    plan.shared_bytes = parts * PART_BYTES;
    plan.scratch_bytes = (1 + plan.tiles) * sizeof(PaddedState); // the ticket counter comes first

    // A kernel must opt in to more than 48 KiB of shared memory.
    CUDA_CHECK(cudaFuncSetAttribute(select_kernel, cudaFuncAttributeMaxDynamicSharedMemorySize,
                                    (int)plan.shared_bytes));
    return plan;
}

// Copies the items above `threshold` to d_out, in order, and sets *d_count to their number.
// The plan must be for this n, and d_in must be aligned to 16 bytes.
static void select_above(Plan plan, const int *d_in, unsigned n, int threshold, int *d_out,
                         unsigned *d_count, void *d_scratch)
{
    CUDA_CHECK(cudaMemsetAsync(d_scratch, 0, plan.scratch_bytes));
    select_kernel<<<plan.tiles, plan.block_threads, plan.shared_bytes>>>(
        d_in, n, threshold, d_out, d_count, (unsigned *)d_scratch, (PaddedState *)d_scratch + 1);
    CUDA_CHECK(cudaGetLastError());
}

// Everything from here on is the test: a check against the CPU, and a timing.

static bool matches_cpu(const int *in, unsigned n, int threshold, const int *out, unsigned count)
{
    unsigned kept = 0;
    for (unsigned i = 0; i < n; i++)
        if (in[i] > threshold && out[kept++] != in[i])
            return false;
    return count == kept;
}

static unsigned parse(const char *text, const char *name, unsigned most)
{
    char *end;
    long long value = strtoll(text, &end, 10);
    if (end != text && *end == '\0' && value >= 0 && value <= most)
        return (unsigned)value;
    fprintf(stderr, "%s must be a whole number from 0 to %u, not '%s'\n", name, most, text);
    exit(EXIT_FAILURE);
}

static int compare_floats(const void *a, const void *b)
{
    return (*(const float *)a > *(const float *)b) - (*(const float *)a < *(const float *)b);
}

int main(int argc, char **argv)
{
    if (argc > 3) {
        fprintf(stderr, "usage: %s [ITEMS [PERCENT_KEPT]]\n", argv[0]);
        return EXIT_FAILURE;
    }
    unsigned n = argc > 1 ? parse(argv[1], "ITEMS", 1U << 30) : 1U << 28;
    unsigned percent = argc > 2 ? parse(argv[2], "PERCENT_KEPT", 100) : 50;
    constexpr int VALUES = 1000000; // items are uniformly random, from 0 to VALUES - 1
    int threshold = VALUES / 100 * (100 - (int)percent) - 1;

    Plan plan = plan_select(n);
    int *in, *out, *d_in, *d_out;
    unsigned count, *d_count;
    void *d_scratch;
    CUDA_CHECK(cudaMallocHost(&in, n * sizeof(int)));
    CUDA_CHECK(cudaMallocHost(&out, n * sizeof(int)));
    CUDA_CHECK(cudaMalloc(&d_in, n * sizeof(int)));
    CUDA_CHECK(cudaMalloc(&d_out, n * sizeof(int)));
    CUDA_CHECK(cudaMalloc(&d_count, sizeof count));
    CUDA_CHECK(cudaMalloc(&d_scratch, plan.scratch_bytes));
    for (uint64_t i = 0, random = 1; i < n; i++) {
        random = random * 6364136223846793005 + 1;    // a linear congruential generator
        in[i] = (int)((random >> 32) * VALUES >> 32); // its high bits are the most random
    }
    CUDA_CHECK(cudaMemcpy(d_in, in, n * sizeof(int), cudaMemcpyHostToDevice));

    constexpr int RUNS = 11;
    float ms[1 + RUNS]; // the first run is a warm-up
    cudaEvent_t start, stop;
    CUDA_CHECK(cudaEventCreate(&start));
    CUDA_CHECK(cudaEventCreate(&stop));
    for (int run = 0; run <= RUNS; run++) {
        // Erases the last run's result. At the default size, this also flushes the L2 cache.
        CUDA_CHECK(cudaMemset(d_out, 0xff, n * sizeof(int)));
        CUDA_CHECK(cudaEventRecord(start));
        select_above(plan, d_in, n, threshold, d_out, d_count, d_scratch);
        CUDA_CHECK(cudaEventRecord(stop));
        CUDA_CHECK(cudaEventSynchronize(stop));
        CUDA_CHECK(cudaEventElapsedTime(&ms[run], start, stop));
    }
    qsort(ms + 1, RUNS, sizeof *ms, compare_floats);
    double median_us = 1e3 * ms[1 + RUNS / 2];

    CUDA_CHECK(cudaMemcpy(&count, d_count, sizeof count, cudaMemcpyDeviceToHost));
    CUDA_CHECK(cudaMemcpy(out, d_out, n * sizeof(int), cudaMemcpyDeviceToHost));
    bool right = matches_cpu(in, n, threshold, out, count);
    printf("%s: kept %u of %u items\n", right ? "Matches the CPU" : "MISMATCH", count, n);
    double bytes = ((double)n + count) * sizeof(int); // what any select must read and write
    if (right && median_us > 0) // the course's simulator has no clock, and gives 0
        printf("%.1f microseconds, effective bandwidth %.0f GB/s\n", median_us,
               bytes / median_us / 1e3);

    CUDA_CHECK(cudaEventDestroy(start));
    CUDA_CHECK(cudaEventDestroy(stop));
    CUDA_CHECK(cudaFreeHost(in));
    CUDA_CHECK(cudaFreeHost(out));
    CUDA_CHECK(cudaFree(d_in));
    CUDA_CHECK(cudaFree(d_out));
    CUDA_CHECK(cudaFree(d_count));
    CUDA_CHECK(cudaFree(d_scratch));
    return right ? EXIT_SUCCESS : EXIT_FAILURE;
}
