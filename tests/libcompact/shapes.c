// Inputs and outputs of awkward lengths, sizes and addresses.
#include "tests.h"

#include <string.h>

// One size for each kernel.
static const size_t ITEM_BYTES[] = {1, 2, 3, 4, 8, 12, 64, 200, 3000};
enum { SIZES = sizeof ITEM_BYTES / sizeof *ITEM_BYTES };

void test_no_items(void)
{
    CompactWorkspace work = workspace_for(0, 1);
    for (Operation operation = 0; operation < OPERATIONS; operation++)
        for (size_t size = 0; size < SIZES; size++) {
            Trial trial = trial_create(plain_call(operation, 0, ITEM_BYTES[size]));
            EXPECT(trial_run(work, &trial) == 0);

            trial_upload(&trial);
            EXPECT_OK(make_call(work, &trial.call, (Buffers){.count = trial.buffers.count}));
            EXPECT(trial_verify(&trial) == 0);
            trial_destroy(&trial);
        }
    CUDA_CHECK(cudaFree(work.scratch));
}

// One item either side of a vector, a warp's part, a tile, and several tiles.
void test_lengths(void)
{
    static const size_t EDGES[] = {16, 2048, 16384, 49152};
    for (size_t size = 0; size < SIZES; size++)
        for (size_t edge = 0; edge < sizeof EDGES / sizeof *EDGES; edge++)
            for (uint64_t step = 0; step < 3; step++) {
                uint64_t length = (EDGES[edge] - 1) / ITEM_BYTES[size] + step;
                Operation operation = (size + edge + step) % OPERATIONS;
                check_call(plain_call(operation, length, ITEM_BYTES[size]));
            }

    // More tiles at once than one step of the look-back covers.
    use_schedule(1, 40);
    check_call(plain_call(SELECT, sized(40 * 2048 + 1, 1 << 24), 8));
    check_call(plain_call(INDICES, sized(40 * 2048 + 1, 1 << 24), 8));

    // A persistent grid goes round its buffers, and the last turn is not every block's.
    use_schedule(2, 2);
    for (size_t item_bytes = 1; item_bytes <= 8; item_bytes *= 2)
        check_call(plain_call(SELECT, sized(560001, 56000001) / item_bytes, item_bytes));
}

// The input, the output or both lie one item past a 16-byte boundary.
void test_misaligned(void)
{
    for (size_t item_bytes = 1; item_bytes <= 8; item_bytes *= 2)
        for (unsigned which = 1; which <= 3; which++)
            for (Operation operation = SELECT; operation < OPERATIONS; operation++) {
                Call call = plain_call(operation, sized(5000, 5000000) / item_bytes, item_bytes);
                call.in_offset = which & 1 ? item_bytes : 0;
                call.out_offset = which & 2 ? out_item_bytes(&call) : 0;
                call.flags_offset = which - 1;
                check_call(call);
            }
}

void test_capacity(void)
{
    for (size_t size = 0; size < SIZES; size++)
        for (Operation operation = SELECT; operation <= INDICES; operation++) {
            Call call = plain_call(operation, sized(6000, 4000000) / ITEM_BYTES[size] + 20,
                                   ITEM_BYTES[size]);
            uint64_t kept = check_call(call);
            EXPECT(kept > 2);
            uint64_t capacities[] = {0, kept / 2, kept - 1, kept};
            for (size_t i = 0; i < sizeof capacities / sizeof *capacities; i++) {
                call.capacity = capacities[i];
                EXPECT(check_call(call) == kept);
            }
        }
}

void test_large_records(void)
{
    static const size_t BYTES[] = {128, 129, 1024, 2048, 2049, 8192, 70001};
    for (size_t size = 0; size < sizeof BYTES / sizeof *BYTES; size++) {
        uint64_t length = sized(60000, 6000000) / BYTES[size] + 4;
        check_call(plain_call(SELECT, length, BYTES[size]));
        check_call(plain_call(size % 2 ? FLAGGED : PARTITION, length, BYTES[size]));
    }
}

// Any flag but 0 keeps its item once.
void test_flag_values(void)
{
    CompactWorkspace work = workspace_for(4096, 12);
    for (size_t size = 0; ITEM_BYTES[size] <= 12; size++) {
        Trial trial = trial_create(plain_call(FLAGGED, 3, ITEM_BYTES[size]));
        memcpy(trial.flags, (uint8_t[]){2, 0, 1}, 3);
        EXPECT(trial_run(work, &trial) == 2);
        trial_destroy(&trial);

        trial = trial_create(plain_call(FLAGGED, 4096, ITEM_BYTES[size]));
        for (unsigned i = 0; i < 4096; i++)
            trial.flags[i] = (uint8_t)i;
        EXPECT(trial_run(work, &trial) == 4096 - 16);
        trial_destroy(&trial);
    }
    CUDA_CHECK(cudaFree(work.scratch));
}

// Parts of several chunks or lists, kept sparsely and densely, with flags at any alignment.
void test_masks(void)
{
    static const size_t BYTES[] = {1, 4, 8, 5};
    static const unsigned PERCENTS[] = {0, 3, 60, 100};
    use_schedule(1, 1);
    for (unsigned i = 0; i < 32; i++) {
        size_t item_bytes = BYTES[i % 4];
        Call call = plain_call(i < 16 ? FLAGGED : MASKED, sized(40000, 9000000) + i, item_bytes);
        call.flag_percent = PERCENTS[i / 4 % 4];
        call.in_offset = i % 3 * item_bytes;
        call.flags_offset = call.bit_offset = i;
        call.invert = i % 3 == 0;
        check_call(call);
    }
}

// All calls share one scratch. With few multiprocessors, short inputs get the largest tiles.
void test_random(void)
{
    size_t max_bytes = sized(320 << 10, 1 << 20);
    CompactWorkspace work = workspace_for(max_bytes, 1);
    for (uint64_t seed = 0; seed < sized(300, 1000); seed++) {
        use_schedule(seed, 1 + seed % 4);
        Trial trial = trial_create(random_call(seed, max_bytes));
        trial_run(work, &trial);
        trial_destroy(&trial);
    }
    CUDA_CHECK(cudaFree(work.scratch));
}
