#include "trial.h"

#include "backend.h"
#include "buffers.h"
#include "inputs.h"
#include "sim/sim.h"

#include <stdlib.h>
#include <string.h>

static size_t in_bytes(const Call *call)
{
    return call->length * call->item_bytes;
}

static unsigned out_offset(const Call *call)
{
    return call->in_place ? call->in_offset : call->out_offset;
}

// The whole allocation that holds the output.
static size_t guarded_bytes(const Call *call)
{
    size_t bytes = call->in_place ? in_bytes(call) : out_bytes(call);
    return out_offset(call) + bytes + GUARD_BYTES;
}

// Inputs end where their allocations do, so the simulator reports any read past them.
Trial trial_create(Call call)
{
    Trial trial = {call, host_alloc(in_bytes(&call), 1), host_alloc(call.length, 1), {0}};
    char *out = (char *)device_alloc("out", guarded_bytes(&call), 1) + out_offset(&call);
    trial.buffers = (Buffers){
        .in = call.in_place ? out
                            : (char *)device_alloc("in", call.in_offset + in_bytes(&call), 1) +
                                  call.in_offset,
        .flags = (uint8_t *)device_alloc("flags", call.flags_offset + flag_bytes(&call), 1) +
                 call.flags_offset,
        .out = out,
        .count = device_alloc("count", 1, sizeof(uint64_t)),
        .live = device_alloc("live", 1, sizeof(uint64_t)),
        .second = out + second_start(&call),
    };
    trial_reseed(&trial, call.seed);
    return trial;
}

void trial_destroy(Trial *trial)
{
    const Call *call = &trial->call;
    if (!call->in_place)
        CUDA_CHECK(cudaFree((char *)trial->buffers.in - call->in_offset));
    DEVICE_FREE(trial->buffers.flags - call->flags_offset,
                (char *)trial->buffers.out - out_offset(call), trial->buffers.count,
                trial->buffers.live);
    free(trial->items);
    free(trial->flags);
}

// Random bytes. With one seed in four, keys and flags repeat in runs that can fill whole tiles.
// Where runs are the point, the other seeds give shorter ones.
void trial_reseed(Trial *trial, uint64_t seed)
{
    const Call *call = &trial->call;
    for (size_t i = 0; i < in_bytes(call); i++)
        trial->items[i] = (uint8_t)input_bits(seed, i);

    uint64_t short_run = has_runs(call) ? (uint64_t[]){2, 1, 40}[seed % 3] : 1;
    uint64_t run_length = seed % 4 == 3 ? call->length / 8 + 2 : short_run;
    for (uint64_t i = 0; i < call->length; i++) {
        uint64_t bits = input_bits(~seed, i);
        uint8_t *key = trial->items + i * call->item_bytes + call->test.offset;
        trial->flags[i] = bits % 100 < call->flag_percent ? 1 << (bits >> 61) : 0;
        if (i > 0 && (bits >> 8) % run_length != 0) {
            memcpy(key, key - call->item_bytes, key_bytes_of(call->test.type));
            trial->flags[i] = trial->flags[i - 1];
        }
    }
}

// Copies an item to its row in a buffer of `rows` items.
static void put_item(const Call *call, uint8_t *buffer, uint64_t rows, uint64_t row,
                     const uint8_t *item)
{
    for (size_t byte = 0, bytes; byte < call->item_bytes; byte += bytes) {
        bytes = column_of(call, byte).bytes;
        memcpy(buffer + byte * rows + row * bytes, item + byte, bytes);
    }
}

// The input as the device has it, for free to release.
static uint8_t *lay_out_items(const Trial *trial)
{
    const Call *call = &trial->call;
    uint8_t *buffer = host_alloc(in_bytes(call), 1);
    for (uint64_t i = 0; i < call->length; i++)
        put_item(call, buffer, call->length, i, trial->items + i * call->item_bytes);
    return buffer;
}

// Likewise the flags. A mask's other bits say "keep".
static uint8_t *lay_out_flags(const Trial *trial)
{
    const Call *call = &trial->call;
    uint8_t *buffer = host_alloc(flag_bytes(call), 1);
    if (kind_of(call) != COMPACT_BY_MASK)
        return memcpy(buffer, trial->flags, call->length);
    memset(buffer, call->invert ? 0 : 0xff, flag_bytes(call));
    for (uint64_t i = 0, bit = call->bit_offset; i < call->length; i++, bit++)
        buffer[bit / 8] ^= !trial->flags[i] << bit % 8;
    return buffer;
}

void trial_upload(const Trial *trial)
{
    const Call *call = &trial->call;
    Buffers buffers = trial->buffers;
    CUDA_CHECK(cudaMemset((char *)buffers.out - out_offset(call), POISON, guarded_bytes(call)));
    CUDA_CHECK(cudaMemset(buffers.count, POISON, sizeof *buffers.count));
    uint8_t *items = lay_out_items(trial);
    uint8_t *flags = lay_out_flags(trial);
    CUDA_CHECK(cudaMemcpy((void *)buffers.in, items, in_bytes(call), cudaMemcpyDefault));
    CUDA_CHECK(cudaMemcpy((void *)buffers.flags, flags, flag_bytes(call), cudaMemcpyDefault));
    CUDA_CHECK(cudaMemcpy((void *)buffers.live, &call->live, sizeof call->live, cudaMemcpyDefault));
    free(items);
    free(flags);
    CUDA_CHECK(cudaDeviceSynchronize()); // The call may be on a stream that does not wait.
}

static bool is_kept(const Trial *trial, uint64_t i)
{
    const Call *call = &trial->call;
    const uint8_t *item = trial->items + i * call->item_bytes;
    if (has_runs(call))
        return i == 0 || !oracle_equal(&call->test, item - call->item_bytes, item);
    return kind_of(call) == COMPACT_BY_TEST ? oracle_passes(&call->test, item) : trial->flags[i];
}

// The serial loop. Returns the count.
static uint64_t write_answer(const Trial *trial, uint8_t *out)
{
    const Call *call = &trial->call;
    size_t bytes = out_item_bytes(call);
    uint64_t kept = 0;
    uint64_t run = 0;
    for (uint64_t i = 0; i < live_length(call); i++) {
        const uint8_t *item = trial->items + i * call->item_bytes;
        bool keep = is_kept(trial, i);
        if (keep && kept < call->capacity && has_indices(call))
            memcpy(out + kept * bytes, &i, bytes);
        else if (keep && kept < call->capacity)
            put_item(call, out, call->capacity, kept, item);
        if (!keep && call->operation == PARTITION)
            memcpy(out + (call->length - 1 - (i - kept)) * bytes, item, bytes);
        if (!keep && call->operation >= SPLIT && i - kept < call->rest_capacity)
            memcpy(out + second_start(call) + (i - kept) * bytes, item, bytes);
        kept += keep;
        run = keep ? 1 : run + 1;
        if (call->operation == RUNS && kept <= call->capacity)
            memcpy(out + second_start(call) + (kept - 1) * call->length_bytes, &run,
                   call->length_bytes);
    }
    return kept;
}

uint64_t trial_verify(const Trial *trial)
{
    const Call *call = &trial->call;
    Buffers buffers = trial->buffers;
    uint8_t *expected = memset(host_alloc(guarded_bytes(call), 1), POISON, guarded_bytes(call));
    if (call->in_place)
        memcpy(expected + out_offset(call), trial->items, in_bytes(call));
    uint64_t kept = write_answer(trial, expected + out_offset(call));

    cudaError_t status = cudaDeviceSynchronize();
    if (status != cudaSuccess)
        fail_call(call, cudaGetErrorString(status));
    if (!device_equals(buffers.count, &kept, sizeof kept, 1))
        fail_call(call, "wrong count");
    if (!device_equals((char *)buffers.out - out_offset(call), expected, guarded_bytes(call), 1))
        fail_call(call, "wrong bytes in or around the output");
    uint8_t *items = lay_out_items(trial);
    if (!call->in_place && !device_equals(buffers.in, items, in_bytes(call), 1))
        fail_call(call, "the input changed");
    free(items);
    free(expected);
    return kept;
}

uint64_t trial_run(CompactWorkspace work, const Trial *trial)
{
    trial_upload(trial);
    CompactStatus status = make_call(work, &trial->call, trial->buffers);
    if (status != COMPACT_OK)
        fail_call(&trial->call, compact_status_message(status));
    return trial_verify(trial);
}

cudaGraphExec_t end_capture(cudaStream_t stream)
{
    cudaGraph_t graph = NULL;
    cudaGraphExec_t replay = NULL;
    CUDA_CHECK(cudaStreamEndCapture(stream, &graph));
    CUDA_CHECK(cudaGraphInstantiate(&replay, graph, 0));
    CUDA_CHECK(cudaGraphDestroy(graph));
    return replay;
}

cudaGraphExec_t trial_capture(CompactWorkspace work, const Trial *trial)
{
    CUDA_CHECK(cudaStreamBeginCapture(work.stream, cudaStreamCaptureModeGlobal));
    EXPECT_OK(make_call(work, &trial->call, trial->buffers));
    return end_capture(work.stream);
}

void trial_replay(cudaGraphExec_t replay, cudaStream_t stream, const Trial *trial)
{
    trial_upload(trial);
    CUDA_CHECK(cudaGraphLaunch(replay, stream));
    trial_verify(trial);
}

CompactWorkspace workspace_for(uint64_t length, size_t item_bytes)
{
    size_t bytes = compact_scratch_bytes(length, item_bytes);
    CompactWorkspace work = {device_alloc("scratch", bytes, 1), bytes, NULL};
    EXPECT_OK(compact_init(work));
    return work;
}

CompactWorkspace workspace_on_stream(uint64_t length, size_t item_bytes)
{
    CompactWorkspace work = workspace_for(length, item_bytes);
    CUDA_CHECK(cudaStreamCreateWithFlags(&work.stream, cudaStreamNonBlocking));
    return work;
}

void workspace_destroy(CompactWorkspace work)
{
    CUDA_CHECK(cudaStreamDestroy(work.stream));
    CUDA_CHECK(cudaFree(work.scratch));
}

uint64_t check_call(Call call)
{
    CompactWorkspace work = workspace_for(call.length, call.item_bytes);
    Trial trial = trial_create(call);
    uint64_t kept = trial_run(work, &trial);
    trial_destroy(&trial);
    CUDA_CHECK(cudaFree(work.scratch));
    return kept;
}

uint64_t sized(uint64_t on_simulator, uint64_t on_gpu)
{
    return backend_is_simulator() ? on_simulator : on_gpu;
}

void expect_no_findings(void)
{
    CUDA_CHECK(cudaDeviceSynchronize());
    EXPECT(!backend_is_simulator() || sim_finding_count() == 0);
}

void use_schedule(uint64_t seed, unsigned resident_blocks)
{
    expect_no_findings(); // A reset forgets them.
    if (backend_is_simulator())
        sim_reset((SimOptions){seed, resident_blocks, .hostile = true, .shuffle_blocks = true});
}
