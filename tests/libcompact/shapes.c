// Inputs and outputs of awkward lengths, sizes and addresses.
#include "backend.h"
#include "tests.h"

#include <string.h>

// One size for each way of moving items.
static const size_t ITEM_BYTES[] = {1, 2, 3, 4, 6, 7, 8, 12, 64, 200, 3000};
enum { SIZES = COUNT_OF(ITEM_BYTES) };

Call call_of_kind(unsigned kind, size_t bytes)
{
    static const struct {
        Operation operation;
        unsigned item_bytes, cuts;
    } CALLS[KINDS] = {
        {SELECT, 4, 0},  {SELECT, 1, 0},    {PARTITION, 2, 0},     {INDICES, 8, 0},
        {COUNT, 4, 0},   {FLAGGED, 4, 0},   {MASKED, 8, 0},        {FLAGGED, 3, 0},
        {SELECT, 12, 0}, {PARTITION, 7, 0}, {MASKED, 20, 0},       {SELECT, 200, 0},
        {SELECT, 12, 3}, {FLAGGED, 12, 3},  {PARTITION, 3001, 0},  {FLAGGED, 33000, 0},
        {RUNS, 4, 0},    {RUNS, 12, 0},     {FLAGGED_SPLIT, 4, 0}, {MASKED_INDICES, 1, 0},
    };
    size_t item_bytes = CALLS[kind].item_bytes;
    Call call = plain_call(CALLS[kind].operation, bytes / item_bytes, item_bytes);
    call.cuts = CALLS[kind].cuts;
    call.cut_unit = 4;
    return call;
}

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
        for (size_t edge = 0; edge < COUNT_OF(EDGES); edge++)
            for (uint64_t step = 0; step < 3; step++) {
                uint64_t length = (EDGES[edge] - 1) / ITEM_BYTES[size] + step;
                for (Operation operation = (size + edge + step) % (PARTITION + 1);
                     operation < OPERATIONS; operation += PARTITION + 1)
                    check_call(plain_call(operation, length, ITEM_BYTES[size]));
            }

    // More tiles at once than one load of each lane covers.
    use_schedule(1, 40);
    check_call(plain_call(SELECT, sized(40 * 2048 + 1, 1 << 24), 8));
    check_call(plain_call(INDICES, sized(40 * 2048 + 1, 1 << 24), 8));

    // Blocks go round their rings, and the last turn is not every block's.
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
        for (Operation operation = SELECT; operation < OPERATIONS; operation++) {
            if (operation == COUNT || operation == PARTITION) // They have no choice of capacity.
                continue;
            Call call = plain_call(operation, sized(6000, 4000000) / ITEM_BYTES[size] + 20,
                                   ITEM_BYTES[size]);
            call.seed *= has_runs(&call) ? 12 : 1; // For short runs.
            uint64_t kept = check_call(call);
            EXPECT(kept > 2);
            uint64_t capacities[] = {0, kept / 2, kept - 1, kept};
            for (size_t i = 0; i < COUNT_OF(capacities); i++) {
                call.capacity = capacities[i];
                call.rest_capacity = call.length - capacities[(i + size) % 4] * call.length / kept;
                EXPECT(check_call(call) == kept);
            }
        }
}

void test_large_records(void)
{
    Call wide = plain_call(FLAGGED, 2048, 32772); // So many are gathered, and not cut into slices.
    wide.flag_percent = 1;
    if (!backend_is_simulator())
        check_call(wide);

    static const size_t BYTES[] = {128, 129, 1024, 2048, 2049, 8192, 70001};
    for (size_t size = 0; size < COUNT_OF(BYTES); size++) {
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

// Items that are held, and longer inputs that are gathered, with flags at any alignment.
void test_masks(void)
{
    static const size_t BYTES[] = {1, 4, 8, 5, 2};
    static const unsigned PERCENTS[] = {0, 3, 60, 100};
    for (unsigned i = 0; i < 40; i++) {
        size_t item_bytes = BYTES[i % 5];
        uint64_t bytes = i % 7 == 0 ? sized(70000, 9000000) : sized(170000, 40000000);
        Call call = plain_call(i < 20 ? FLAGGED : MASKED, bytes / item_bytes + i, item_bytes);
        call.flag_percent = PERCENTS[i / 5 % 4];
        call.in_offset = i % 3 * item_bytes;
        call.flags_offset = call.bit_offset = i;
        call.invert = i % 3 == 0;
        use_schedule(i, 2);
        check_call(call);
    }

    // One block takes several long tiles, of which runs of flags make some sparse and some dense.
    Call call = plain_call(MASKED, sized(900000, 200000000), 1);
    call.flag_percent = 20;
    call.seed = 3;
    use_schedule(1, 1);
    check_call(call);
}

// Runs that span more tiles than a warp searches at once, and that end the input.
void test_long_runs(void)
{
    for (size_t item_bytes = 8; item_bytes <= 16; item_bytes *= 2) {
        use_schedule(item_bytes, 40);
        Trial trial =
            trial_create(plain_call(RUNS, sized(41 * 16384, 1 << 27) / item_bytes, item_bytes));
        memset(trial.items, 0, trial.call.length * item_bytes);
        CompactWorkspace work = workspace_for(trial.call.length, item_bytes);
        EXPECT(trial_run(work, &trial) == 1);
        trial.items[6 * item_bytes - 1] = trial.items[(trial.call.length - 9) * item_bytes - 1] = 1;
        EXPECT(trial_run(work, &trial) == 5);
        trial_destroy(&trial);
        CUDA_CHECK(cudaFree(work.scratch));
    }
}

// More columns than one launch takes. Column c of row r holds c + r, and odd rows are kept.
void test_many_columns(void)
{
    enum { ROWS = 70 };
    Call call = plain_call(SELECT, ROWS, MAX_COLUMNS * sizeof(uint32_t));
    call.test = (CompactTest){COMPACT_UINT32, .op = COMPACT_ALL_BITS, .value = compact_uint(1)};
    call.cuts = UINT64_MAX;
    call.cut_unit = sizeof(uint32_t);
    call.capacity = ROWS / 2;
    Trial trial = trial_create(call);
    for (unsigned i = 0; i < ROWS * MAX_COLUMNS; i++)
        ((uint32_t *)trial.items)[i] = i / MAX_COLUMNS + i % MAX_COLUMNS;
    CompactWorkspace work = workspace_for(ROWS, call.item_bytes);
    EXPECT(trial_run(work, &trial) == ROWS / 2);
    trial_destroy(&trial);
    CUDA_CHECK(cudaFree(work.scratch));
}

// All calls share one scratch. With few multiprocessors, short inputs get the largest tiles.
void test_random(void)
{
    size_t max_bytes = sized(320 << 10, 1 << 20);
    CompactWorkspace work = workspace_for(max_bytes, 1);
    for (uint64_t seed = 0; seed < sized(400, 1400); seed++) {
        use_schedule(seed, 1 + seed % 4);
        Trial trial = trial_create(random_call(seed, max_bytes));
        trial_run(work, &trial);
        trial_destroy(&trial);
    }
    CUDA_CHECK(cudaFree(work.scratch));
}
