// The caller's scratch and stream, and what tiles tell each other through them.
#include "backend.h"
#include "buffers.h"
#include "sim/sim.h"
#include "tests.h"

#include <stdlib.h>

void test_scratch_size(void)
{
    for (size_t item_bytes = 1; item_bytes < 100000; item_bytes += item_bytes / 8 + 1)
        for (uint64_t n = 0; n <= COMPACT_MAX_BYTES / item_bytes; n += n / 20 + 1)
            EXPECT(compact_scratch_bytes(n, item_bytes) < n * item_bytes / 100 + 65536);
    EXPECT(compact_scratch_bytes(UINT64_MAX, 3) == compact_scratch_bytes(COMPACT_MAX_BYTES, 1));
}

void test_scratch_address(void)
{
    static const size_t OFFSETS[] = {1, 4, 8, 127, 128, 129};
    Trial trial = trial_create(plain_call(SELECT, 10000, 4));
    size_t bytes = compact_scratch_bytes(10000, 4);
    for (size_t i = 0; i < COUNT_OF(OFFSETS); i++) {
        char *d_memory = device_alloc("scratch", OFFSETS[i] + bytes, 1);
        CompactWorkspace work = {d_memory + OFFSETS[i], bytes, NULL};
        EXPECT_OK(compact_init(work));
        trial_run(work, &trial);
        CUDA_CHECK(cudaFree(d_memory));
    }
    trial_destroy(&trial);
}

// Moves the counter of aligned scratch on, as so many launches on one tile would.
static void skip_launches(CompactWorkspace work, uint64_t launches)
{
    uint64_t *counter = device_download(work.scratch, 1, sizeof *counter);
    *counter += launches << 47;
    CUDA_CHECK(cudaMemcpy(work.scratch, counter, sizeof *counter, cudaMemcpyHostToDevice));
    free(counter);
}

// A long call leaves states behind, and others meet them when the epochs have come round again.
void test_epoch_wrap(void)
{
    const uint64_t epochs = 1 << 16;
    use_schedule(1, 8);
    for (uint64_t before_end = 0; before_end < 3; before_end++) {
        Trial long_call = trial_create(plain_call(SELECT, sized(8 * 2048, 1 << 21), 8));
        Trial short_call = trial_create(long_call.call);
        short_call.call.indirect = true; // Its grid is as large, but it leaves most states alone.
        short_call.call.live = 3;
        CompactWorkspace work = workspace_for(long_call.call.length, 8);
        trial_run(work, &short_call);
        trial_run(work, &long_call);
        skip_launches(work, epochs - 2 - before_end);
        for (uint64_t launch = 0; launch < 2 * before_end; launch++)
            trial_run(work, &short_call);
        for (uint64_t seed = 1; seed <= 2; seed++) {
            trial_reseed(&long_call, seed);
            trial_run(work, &long_call);
        }
        trial_destroy(&long_call);
        trial_destroy(&short_call);
        CUDA_CHECK(cudaFree(work.scratch));
    }
}

// Scratch from a pool: whatever it holds, and whatever is written to it between calls.
void test_unprepared(void)
{
    for (unsigned kind = 0; kind < KINDS; kind++) {
        use_schedule(kind, 3);
        Trial trial = trial_create(call_of_kind(kind, sized(40000, 20000000)));
        size_t bytes = compact_scratch_bytes(trial.call.length, trial.call.item_bytes);
        CompactWorkspace work = {device_alloc("scratch", bytes, 1), bytes, NULL};
        CUDA_CHECK(cudaMemset(work.scratch, (int[]){0, 0xff, 1, POISON}[kind % 4], bytes));
        trial_run(work, &trial);

        // The items are random bytes. They may spare the counter, or its whole line.
        size_t spared = kind % 2 ? 128 : kind % 4 ? 0 : sizeof(uint64_t);
        CUDA_CHECK(cudaMemcpy((char *)work.scratch + spared, trial.items, bytes - spared,
                              cudaMemcpyDefault));
        trial_reseed(&trial, 1);
        trial_run(work, &trial);
        CUDA_CHECK(cudaFree(work.scratch));
        trial_destroy(&trial);
    }
}

// A pool has lent the start of prepared scratch to an array of flags, which ended inside a word.
void test_part_of_a_word(void)
{
    for (size_t bytes = 1; bytes < 2 * sizeof(uint64_t); bytes++) {
        Trial trial = trial_create(plain_call(bytes % 2 ? COUNT : SELECT, 10000, 4));
        CompactWorkspace work = workspace_for(10000, 4);
        trial_run(work, &trial);
        CUDA_CHECK(cudaMemset(work.scratch, 0, bytes));
        CUDA_CHECK(cudaMemset(work.scratch, 1, 1));
        trial_reseed(&trial, bytes);
        trial_run(work, &trial);
        CUDA_CHECK(cudaFree(work.scratch));
        trial_destroy(&trial);
    }
}

void test_graph(void)
{
    for (unsigned i = 0; i <= OPERATIONS + MASKED; i++) {
        Call call = plain_call(i % OPERATIONS, sized(9000, 1000000), i < OPERATIONS ? 4 : 12);
        call.indirect = i >= OPERATIONS; // The selects again, on a table of two columns.
        call.cuts = i >= OPERATIONS ? 3 : 0;
        call.cut_unit = 4;
        Trial trial = trial_create(call);
        CompactWorkspace work = workspace_on_stream(call.length, call.item_bytes);

        cudaGraphExec_t replay = trial_capture(work, &trial);
        for (uint64_t seed = 1; seed <= 3; seed++) {
            trial.call.live = call.length / seed;
            trial_reseed(&trial, seed);
            trial_replay(replay, work.stream, &trial);
        }

        CUDA_CHECK(cudaGraphExecDestroy(replay));
        workspace_destroy(work);
        trial_destroy(&trial);
    }
}

// Tiles write over each other's input. against_cub.cu does this on a busy GPU.
void test_in_place(void)
{
    static const size_t BYTES[] = {1, 4, 8, 12, 200, 3000, 20000};
    for (size_t size = 0; size < COUNT_OF(BYTES); size++)
        for (Operation operation = SELECT; operation <= MASKED; operation++) {
            uint64_t length = sized(BYTES[size] <= 8 ? 60000 : 200000, 8000000) / BYTES[size];
            Call call = plain_call(operation, length, BYTES[size]);
            call.in_place = true;
            call.flag_percent = 90;
            use_schedule(call.seed + operation, 4);
            check_call(call);
        }
}

// A call queues one kernel on the caller's stream, and neither allocates, copies nor waits.
void test_one_launch(void)
{
    Trial trial = trial_create(plain_call(SELECT, 5000, 4));
    CompactWorkspace work = workspace_on_stream(5000, 4);
    trial_upload(&trial);
    use_schedule(1, 4);
    EXPECT_OK(make_call(work, &trial.call, trial.buffers));
    if (backend_is_simulator()) {
        SimHostCounts host = sim_host_counts();
        EXPECT(host.launches == 1 && host.allocations == 0 && host.transfers == 0);
        EXPECT(host.synchronisations == 0 && !host.first_on_default);
    }
    trial_verify(&trial);
    if (backend_is_simulator())
        EXPECT(sim_buffer_counts(trial.buffers.in).read.bytes == 5000 * 4);

    workspace_destroy(work);
    trial_destroy(&trial);
}
