// Seeded random calls against CUB: first alone, then from two host threads on two busy streams.
//
// CUB partitions the items' indices, which says what every operation must write for items of any
// size. Results are compared on the device, so no call waits for the one before.
#include "backend.h"
#include "buffers.h"
#include "oracle.cuh"
#include "sim/sim.h"
#include "tests.h"

#include <cub/device/device_partition.cuh>
#include <stdlib.h>
#include <thread>
#include <thrust/iterator/counting_iterator.h>

namespace {

constexpr unsigned THREADS = 256;

// One host thread's stream and memory.
struct Worker {
    size_t max_bytes;
    CompactWorkspace work;
    char *in, *out;
    uint8_t *flags;
    uint32_t *order;   // CUB's partition of the indices.
    uint64_t *counts;  // The library's, CUB's, and the length of an indirect call.
    unsigned *failure; // The seed of a wrong call, or 0.
    void *cub_scratch;
    size_t cub_bytes;
};

struct KeepsIndex {
    Call call;
    const char *in;
    const uint8_t *flags;

    __device__ bool operator()(uint32_t i) const
    {
        uint32_t bit = call.bit_offset + i;
        if (kind_of(&call) == COMPACT_BY_MASK)
            return (flags[bit / 8] >> bit % 8 & 1) != call.invert;
        if (kind_of(&call) == COMPACT_BY_FLAGS)
            return flags[i] != 0;
        size_t key = call.test.offset;
        const char *item = in + place_of(&call, call.length, i, key) - key;
        if (has_runs(&call))
            return i == 0 || !keys_equal(call.test, item - call.item_bytes, item);
        return item_passes(call.test, item);
    }
};

} // namespace

static __device__ unsigned scramble(uint64_t seed, uint64_t index)
{
    uint64_t bits = (seed << 32 | index) * 0x9e3779b97f4a7c15;
    return (unsigned)((bits ^ bits >> 29) * 0xbf58476d1ce4e5b9 >> 32);
}

// What byte `i` of the output's allocation holds before the call.
static __device__ char byte_before(const Call &call, uint64_t i)
{
    uint64_t byte = i - call.in_offset;
    bool is_input = call.in_place && byte < call.length * call.item_bytes;
    return (char)(is_input ? scramble(call.seed, byte) : (unsigned)POISON);
}

static __global__ void prepare(Worker worker, Call call, size_t watched)
{
    uint64_t i = blockIdx.x * THREADS + threadIdx.x;
    uint64_t run_bytes =
        has_runs(&call) ? call.item_bytes * (call.seed % 7 << call.seed % 17 | 1) : 1;
    if (i < call.length * call.item_bytes)
        worker.in[call.in_offset + i] = (char)scramble(call.seed, i / run_bytes);
    if (i < call.length + call.bit_offset) {
        unsigned flags = 0;
        for (unsigned bit = 0; bit < 8; bit++)
            flags |= (scramble(~call.seed, 8 * i + bit) % 100 < call.flag_percent) << bit;
        worker.flags[call.flags_offset + i] =
            kind_of(&call) == COMPACT_BY_MASK ? flags : flags & 1 << i % 8;
    }
    if (i == 0)
        worker.counts[2] = call.live;
    if (i < watched)
        worker.out[i] = byte_before(call, i);
}

// A byte of the second output. CUB has the rejected indices in reverse order.
static __device__ char second_byte(const Worker &worker, const Call &call, uint64_t byte)
{
    uint64_t kept = worker.counts[1];
    if (call.operation == RUNS) {
        uint64_t run = byte / call.length_bytes;
        if (run >= min(kept, call.capacity))
            return (char)POISON;
        uint64_t end = run + 1 < kept ? worker.order[run + 1] : call.length;
        return (char)((end - worker.order[run]) >> byte % call.length_bytes * 8);
    }
    uint64_t row = byte / call.item_bytes;
    if (row >= min(call.length - kept, call.rest_capacity))
        return (char)POISON;
    uint64_t index = worker.order[call.length - 1 - row];
    return worker.in[call.in_offset + index * call.item_bytes + byte % call.item_bytes];
}

static __global__ void compare(Worker worker, Call call, unsigned item_bytes, size_t second,
                               size_t watched)
{
    uint64_t i = blockIdx.x * THREADS + threadIdx.x;
    if (i >= watched)
        return;
    uint64_t kept = worker.counts[1];
    uint64_t written = call.operation == PARTITION ? call.length : min(kept, call.capacity);
    uint64_t byte = i - (call.in_place ? call.in_offset : call.out_offset);

    char expected = byte_before(call, i);
    if (byte < call.capacity * item_bytes) {
        Column column = call.cuts ? column_of(&call, byte / call.capacity) : Column{0, item_bytes};
        uint64_t row = (byte - column.start * call.capacity) / column.bytes;
        size_t within = (byte - column.start * call.capacity) % column.bytes;
        uint64_t index = row < written ? worker.order[row] : 0;
        if (row < written && has_indices(&call))
            expected = (char)(index >> within * 8);
        else if (row < written)
            expected = worker.in[call.in_offset +
                                 place_of(&call, call.length, index, column.start + within)];
    } else if (call.operation >= RUNS && i >= call.out_offset + second) {
        expected = second_byte(worker, call, byte - second);
    }
    if (worker.out[i] != expected || worker.counts[0] != kept)
        atomicExch(worker.failure, (unsigned)call.seed);
}

static void run_cub(Worker *worker, KeepsIndex keeps, uint64_t length)
{
    CUDA_CHECK(cub::DevicePartition::If(
        worker->cub_scratch, worker->cub_bytes, thrust::counting_iterator<uint32_t>(0),
        worker->order, worker->counts + 1, (int)length, keeps, worker->work.stream));
}

static void queue_call(Worker *worker, const Call &call)
{
    cudaStream_t stream = worker->work.stream;
    size_t item_bytes = out_item_bytes(&call);
    size_t watched =
        MAX_OFFSET + std::max(call.length * item_bytes, out_bytes(&call)) + GUARD_BYTES;
    unsigned blocks = (std::max(watched, call.length * call.item_bytes) + THREADS - 1) / THREADS;
    prepare<<<blocks, THREADS, 0, stream>>>(*worker, call, watched);

    const char *in = worker->in + call.in_offset;
    const uint8_t *flags = worker->flags + call.flags_offset;
    char *out = worker->out + (call.in_place ? call.in_offset : call.out_offset);
    EXPECT_OK(make_call(worker->work, &call,
                        {call.in_place ? out : in, flags, out, worker->counts, worker->counts + 2,
                         out + second_start(&call)}));
    run_cub(worker, {call, in, flags}, live_length(&call));
    compare<<<blocks, THREADS, 0, stream>>>(*worker, call, item_bytes, second_start(&call),
                                            watched);
    CUDA_CHECK(cudaGetLastError());
}

static Worker create_worker(size_t max_bytes)
{
    Worker worker = {};
    worker.max_bytes = max_bytes;
    worker.work = workspace_on_stream(max_bytes, 1);
    worker.in = (char *)device_alloc("in", MAX_OFFSET + max_bytes, 1);
    worker.out = (char *)device_alloc("out", MAX_OFFSET + 9 * max_bytes + 2 * GUARD_BYTES, 1);
    worker.flags = (uint8_t *)device_alloc("flags", 2 * MAX_OFFSET + max_bytes, 1);
    worker.order = (uint32_t *)device_alloc("order", max_bytes, sizeof(uint32_t));
    worker.counts = (uint64_t *)device_alloc("counts", 3, sizeof(uint64_t));
    worker.failure = (unsigned *)device_alloc("failure", 1, sizeof(unsigned));
    CUDA_CHECK(cudaMemset(worker.failure, 0, sizeof(unsigned)));
    run_cub(&worker, {}, max_bytes); // With no scratch, it says how much it needs.
    worker.cub_scratch = device_alloc("CUB's scratch", worker.cub_bytes, 1);
    CUDA_CHECK(cudaDeviceSynchronize());
    return worker;
}

// Holds registers and warp slots for a while, unevenly, so that the other stream's grid cannot be
// resident at once.
static __global__ void occupy()
{
    for (unsigned i = 0; i < blockIdx.x % 8 * 20; i++)
        __nanosleep(1000);
}

static void run_calls(Worker *worker, unsigned first_seed, unsigned calls)
{
    for (unsigned seed = first_seed; seed < first_seed + calls; seed++) {
        if (seed % 16 == 0)
            occupy<<<250, 1024, 0, worker->work.stream>>>();
        queue_call(worker, random_call(seed, worker->max_bytes));
    }
}

static void finish_worker(const Worker &worker)
{
    unsigned failure = 0;
    CUDA_CHECK(cudaStreamSynchronize(worker.work.stream));
    CUDA_CHECK(cudaMemcpy(&failure, worker.failure, sizeof failure, cudaMemcpyDeviceToHost));
    if (failure) {
        Call call = random_call(failure, worker.max_bytes);
        fail_call(&call, "unlike CUB");
    }
    DEVICE_FREE(worker.in, worker.out, worker.flags, worker.order, worker.counts, worker.failure,
                worker.cub_scratch);
    workspace_destroy(worker.work);
}

void test_against_cub(void)
{
    // CUB needs blocks to start in order.
    if (backend_is_simulator()) {
        SimOptions options = sim_options();
        options.shuffle_blocks = options.hostile = false;
        sim_reset(options);
    }
    unsigned calls = sized(3, 3500);
    Worker first = create_worker(sized(32 << 10, 64 << 20));
    Worker second = create_worker(first.max_bytes);
    run_calls(&first, 1, 2 * calls);
    CUDA_CHECK(cudaDeviceSynchronize());

    std::thread other(run_calls, &second, 1 + 2 * calls, calls);
    if (backend_is_simulator())
        other.join(); // It serves one host thread at a time.
    run_calls(&first, 1 + 3 * calls, calls);
    if (other.joinable())
        other.join();
    finish_worker(first);
    finish_worker(second);
    printf("%u calls agree with CUB, %u of them on two streams\n", 4 * calls, 2 * calls);
}
