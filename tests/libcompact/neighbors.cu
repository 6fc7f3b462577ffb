// A call never waits for another kernel: not to be loaded, and not for room for all its blocks.
#include "backend.h"
#include "buffers.h"
#include "sim/sim.h"
#include "tests.h"

#include <compact/compact.cuh>
#include <stdlib.h>

namespace {

constexpr int HELD_BYTES = 60 << 10; // Of shared memory, on any GPU.

// In memory that the host and the device share.
struct Signals {
    int started, released, gave_up;
};

struct IsPositive {
    __device__ bool operator()(int32_t item) const { return item > 0; }
};

} // namespace

// Occupies SMs until it is released, as a collective's receive does, or for about two seconds.
static __global__ void hold(volatile Signals *signals)
{
    if (threadIdx.x == 0) {
        signals->started = 1;
        for (unsigned waits = 0; !signals->released && !signals->gave_up; waits++) {
            __nanosleep(100000);
            if (waits == 20000)
                signals->gave_up = 1;
        }
    }
    __syncthreads();
}

// Has the work finish while another stream's kernel waits for it. The simulator runs one kernel at
// a time, so there the work must load none.
template <typename Work>
static void beside_a_waiting_kernel(unsigned blocks, cudaStream_t stream, Work work)
{
    if (backend_is_simulator()) {
        uint64_t loaded = sim_host_counts().kernels_loaded;
        work();
        EXPECT(sim_host_counts().kernels_loaded == loaded);
        return;
    }
    volatile Signals *signals = nullptr;
    cudaStream_t other = nullptr;
    CUDA_CHECK(cudaHostAlloc((void **)&signals, sizeof *signals, cudaHostAllocMapped));
    CUDA_CHECK(cudaStreamCreateWithFlags(&other, cudaStreamNonBlocking));
    CUDA_CHECK(cudaFuncSetAttribute(hold, cudaFuncAttributeMaxDynamicSharedMemorySize, HELD_BYTES));
    signals->started = signals->released = signals->gave_up = 0;
    hold<<<blocks, 1024, HELD_BYTES, other>>>(signals);
    CUDA_CHECK(cudaGetLastError());
    while (!signals->started) {
    }
    work();
    CUDA_CHECK(cudaStreamSynchronize(stream));
    EXPECT(!signals->gave_up);
    signals->released = 1;
    CUDA_CHECK(cudaStreamSynchronize(other));
    CUDA_CHECK(cudaStreamDestroy(other));
    CUDA_CHECK(cudaFreeHost((void *)signals));
}

// Makes a call of each kind, and one with a predicate, beside so many waiting blocks.
static void check_kinds_beside(unsigned blocks, size_t bytes)
{
    CompactWorkspace work = workspace_on_stream(bytes, 1);
    for (unsigned kind = 0; kind <= KINDS; kind++) {
        Trial trial = trial_create(call_of_kind(kind % KINDS, bytes));
        Buffers buffers = trial.buffers;
        uint64_t length = trial.call.length;
        trial_upload(&trial);
        beside_a_waiting_kernel(blocks, work.stream, [&] {
            EXPECT_OK(kind < KINDS
                          ? make_call(work, &trial.call, buffers)
                          : compact_select_if(work, (const int32_t *)buffers.in, length,
                                              IsPositive{}, {buffers.out, length, buffers.count}));
        });
        trial_verify(&trial);
        trial_destroy(&trial);
    }
    workspace_destroy(work);
}

void test_first_use(void)
{
    check_kinds_beside(1, sized(4000, 1 << 20));
    EXPECT(!backend_is_simulator() || sim_host_counts().kernels_loaded > KINDS); // By compact_init.
}

void test_held_sms(void)
{
    int device = 0;
    int multiprocessors = 0;
    CUDA_CHECK(cudaGetDevice(&device));
    CUDA_CHECK(cudaDeviceGetAttribute(&multiprocessors, cudaDevAttrMultiProcessorCount, device));
    check_kinds_beside(multiprocessors / 2, 40 << 20);
}

// A graph keeps the grid that it was captured with, and is then given room for one block, or two.
void test_one_block(void)
{
    for (unsigned i = 0; i < 2 * KINDS; i++) {
        use_schedule(i, 3);
        Trial trial = trial_create(call_of_kind(i % KINDS, i < KINDS ? 70000 : 260000));
        CompactWorkspace work = workspace_on_stream(trial.call.length, trial.call.item_bytes);
        cudaGraphExec_t replay = trial_capture(work, &trial);
        for (unsigned resident = 1; resident <= 1 + i % 2; resident++) {
            use_schedule(i + resident, resident);
            trial_replay(replay, work.stream, &trial);
            EXPECT(!backend_is_simulator() || sim_launch(0)->blocks == 3);
        }
        CUDA_CHECK(cudaGraphExecDestroy(replay));
        workspace_destroy(work);
        trial_destroy(&trial);
    }
}

// One warp plays two blocks. Tile i keeps i items, and the slow block gets only every 300th.
static __global__ void look_far_back(CompactPlan plan, unsigned tiles, uint64_t *prefixes)
{
    compact_detail::LookBack fast = {plan, plan.scratch.key};
    compact_detail::LookBack slow = fast;
    for (unsigned tile = 0; tile < tiles; tile++) {
        compact_detail::LookBack &block = tile % 300 == 299 ? slow : fast;
        block.publish(tile, tile);
        __syncwarp();
        uint64_t prefix = block.prefix_of(tile, tile);
        block.publish(compact_detail::NO_TILE, 0);
        __syncwarp();
        if (threadIdx.x == 0)
            prefixes[tile] = prefix;
    }
}

// A block that starts late has more tiles before its own than one look-back reads.
void test_far_behind(void)
{
    constexpr unsigned TILES = 1000;
    CompactWorkspace work = workspace_for(TILES, 1 << 14);
    CompactPlan plan = {};
    plan.in.length = TILES * TILES;
    plan.scratch = {(uint64_t *)work.scratch, UINT64_C(1) << 63, TILES};
    uint64_t *d_prefixes = (uint64_t *)device_alloc("prefixes", TILES, sizeof *d_prefixes);
    look_far_back<<<1, 32>>>(plan, TILES, d_prefixes);
    CUDA_CHECK(cudaGetLastError());

    uint64_t *prefixes = (uint64_t *)device_download(d_prefixes, TILES, sizeof *prefixes);
    for (uint64_t tile = 0; tile < TILES; tile++)
        EXPECT(prefixes[tile] == tile * (tile - 1) / 2);
    free(prefixes);
    DEVICE_FREE(d_prefixes, work.scratch);
}
