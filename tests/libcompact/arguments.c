// Each bad argument gets its own status, and nothing is written.
#include "buffers.h"
#include "tests.h"

#include <stdlib.h>
#include <string.h>

// Every buffer lies in one allocation, at these bytes.
enum {
    LENGTH = 64,
    IN = 0,
    OUT = 1024,
    SECOND = 1536,
    FLAGS = 2048,
    TOTAL = 2560,
    LIVE = 2816,
    SCRATCH = 3072,
    END = 4096
};

typedef struct {
    CompactWorkspace work;
    Call call;
    Buffers buffers;
} Arguments;

static Arguments valid_arguments(char *d_memory, Operation operation)
{
    return (Arguments){
        {d_memory + SCRATCH, compact_scratch_bytes(LENGTH, 4), NULL},
        plain_call(operation, LENGTH, 4),
        {d_memory + IN, (uint8_t *)d_memory + FLAGS, d_memory + OUT, (void *)(d_memory + TOTAL),
         (void *)(d_memory + LIVE), d_memory + SECOND},
    };
}

// Changes one member of the valid arguments of an operation.
#define EXPECT_STATUS(status, operation, change)                                                   \
    do {                                                                                           \
        Arguments a = valid_arguments(d_memory, operation);                                        \
        (change);                                                                                  \
        EXPECT(make_call(a.work, &a.call, a.buffers) == (status));                                 \
    } while (0)

static void refuse_in_any_operation(char *d_memory, Operation any)
{
    EXPECT_STATUS(COMPACT_NULL_POINTER, any, a.buffers.in = NULL);
    EXPECT_STATUS(COMPACT_NULL_POINTER, any, a.buffers.count = NULL);
    EXPECT_STATUS(COMPACT_NULL_POINTER, any, a.work.scratch = NULL);
    EXPECT_STATUS(COMPACT_BAD_ITEM_SIZE, any, a.call.item_bytes = 0);
    EXPECT_STATUS(COMPACT_TOO_LONG, any, a.call.length = COMPACT_MAX_BYTES / 4 + 1);
    EXPECT_STATUS(COMPACT_TOO_LONG, any, a.call.length = UINT64_C(1) << 62);
    EXPECT_STATUS(COMPACT_MISALIGNED, any, a.buffers.count = (void *)(d_memory + TOTAL + 4));
    EXPECT_STATUS(COMPACT_SHORT_SCRATCH, any, a.work.scratch_bytes--);
    EXPECT_STATUS(COMPACT_OVERLAP, any, a.buffers.count = (void *)(d_memory + IN + 8));
    EXPECT_STATUS(COMPACT_OVERLAP, any, a.buffers.count = a.work.scratch);
    EXPECT_STATUS(COMPACT_OVERLAP, any, a.work.scratch = d_memory + IN + 4 * LENGTH - 1);
    if (any == COUNT)
        return;
    EXPECT_STATUS(COMPACT_NULL_POINTER, any, a.buffers.out = NULL);
    EXPECT_STATUS(COMPACT_OVERLAP, any, a.buffers.out = d_memory + IN + 8);
    EXPECT_STATUS(COMPACT_OVERLAP, any, a.buffers.in = d_memory + OUT + 8);
    EXPECT_STATUS(COMPACT_OVERLAP, any, a.buffers.out = d_memory + SCRATCH - 8);
    EXPECT_STATUS(COMPACT_OVERLAP, any, a.buffers.count = a.buffers.out);
}

static void refuse_in_one_operation(char *d_memory)
{
    EXPECT_STATUS(COMPACT_BAD_TEST, SELECT, a.call.test.type = COMPACT_BFLOAT16 + 1);
    EXPECT_STATUS(COMPACT_BAD_TEST, COUNT, a.call.test.op = COMPACT_ALL_BITS + 1);
    EXPECT_STATUS(COMPACT_BAD_TEST, INDICES, a.call.test.value.kind = COMPACT_REAL + 1);
    EXPECT_STATUS(COMPACT_BAD_TEST, SELECT,
                  (a.call.test.op = COMPACT_ALL_BITS, a.call.test.value = compact_real(1)));
    EXPECT_STATUS(COMPACT_KEY_OUTSIDE_ITEM, SELECT, a.call.test.offset = 1);
    EXPECT_STATUS(COMPACT_KEY_OUTSIDE_ITEM, SELECT, a.call.test.offset = SIZE_MAX);
    EXPECT_STATUS(COMPACT_KEY_OUTSIDE_ITEM, PARTITION, a.call.test.type = COMPACT_INT64);
    EXPECT_STATUS(COMPACT_NULL_POINTER, FLAGGED, a.buffers.flags = NULL);
    EXPECT_STATUS(COMPACT_OVERLAP, FLAGGED, a.buffers.flags = a.buffers.out);
    EXPECT_STATUS(COMPACT_MISALIGNED, INDICES, a.buffers.out = d_memory + OUT + 4);
    EXPECT_STATUS(COMPACT_OVERLAP, INDICES, a.buffers.out = d_memory + IN);
    EXPECT_STATUS(COMPACT_OVERLAP, PARTITION, a.buffers.out = d_memory + IN);
    EXPECT_STATUS(COMPACT_SHORT_OUTPUT, PARTITION, a.call.capacity--);
    EXPECT(compact_init((CompactWorkspace){NULL, END, NULL}) == COMPACT_NULL_POINTER);
    EXPECT(compact_init((CompactWorkspace){d_memory, 8, NULL}) == COMPACT_SHORT_SCRATCH);
}

static void refuse_second_outputs_and_indices(char *d_memory)
{
    for (Operation any = RUNS; any < OPERATIONS; any++) {
        EXPECT_STATUS(COMPACT_OVERLAP, any, a.buffers.second = d_memory + IN);
        EXPECT_STATUS(COMPACT_OVERLAP, any, a.buffers.second = d_memory + OUT + 8);
        EXPECT_STATUS(COMPACT_OVERLAP, any, a.buffers.second = d_memory + SCRATCH - 8);
        EXPECT_STATUS(COMPACT_OVERLAP, any, a.buffers.count = a.buffers.second);
        EXPECT_STATUS(COMPACT_OVERLAP, any, a.buffers.out = d_memory + IN);
    }
    EXPECT_STATUS(COMPACT_NULL_POINTER, SPLIT, a.buffers.second = NULL);
    EXPECT_STATUS(COMPACT_OVERLAP, FLAGGED_SPLIT, a.buffers.flags = a.buffers.second);
    EXPECT_STATUS(COMPACT_BAD_ITEM_SIZE, RUNS, a.call.length_bytes = 2);
    EXPECT_STATUS(COMPACT_BAD_ITEM_SIZE, UNIQUE, a.call.item_bytes = COMPACT_MAX_COLUMN_BYTES + 1);
    EXPECT_STATUS(COMPACT_MISALIGNED, RUNS, a.buffers.second = d_memory + SECOND + 4);
    EXPECT_STATUS(COMPACT_TOO_LONG, RUNS, (a.call.length = 1ULL << 32, a.call.length_bytes = 4));
    EXPECT_STATUS(COMPACT_BAD_TEST, UNIQUE, a.call.test.type = COMPACT_BFLOAT16 + 1);
    EXPECT_STATUS(COMPACT_KEY_OUTSIDE_ITEM, UNIQUE, a.call.test.offset = 1);
    for (Operation any = FLAGGED_INDICES; any <= MASKED_INDICES; any++) {
        EXPECT_STATUS(COMPACT_NULL_POINTER, any, a.buffers.flags = NULL);
        EXPECT_STATUS(COMPACT_OVERLAP, any, a.buffers.flags = a.buffers.out);
        EXPECT_STATUS(COMPACT_MISALIGNED, any, a.buffers.out = d_memory + OUT + 4);
    }
}

static void refuse_masks_and_lengths(char *d_memory)
{
    EXPECT_STATUS(COMPACT_NULL_POINTER, MASKED, (a.buffers.flags = NULL, a.call.bit_offset = 99));
    EXPECT_STATUS(COMPACT_OVERLAP, MASKED,
                  (a.buffers.flags = (uint8_t *)d_memory + OUT - 8, a.call.bit_offset = 1));
    for (Operation any = SELECT; any <= MASKED; any++) {
        EXPECT_STATUS(COMPACT_NULL_POINTER, any, (a.call.indirect = true, a.buffers.live = NULL));
        EXPECT_STATUS(COMPACT_MISALIGNED, any,
                      (a.call.indirect = true, a.buffers.live = (void *)(d_memory + LIVE + 4)));
        EXPECT_STATUS(COMPACT_OVERLAP, any,
                      (a.call.indirect = true, a.buffers.live = a.buffers.count));
        EXPECT_STATUS(COMPACT_OVERLAP, any,
                      (a.call.indirect = true, a.buffers.live = a.buffers.out));
    }
}

// Changes one thing in a valid call on a table of two columns, keyed on the first.
#define EXPECT_TABLE_STATUS(status, change)                                                        \
    do {                                                                                           \
        Arguments a = valid_arguments(d_memory, SELECT);                                           \
        CompactColumn columns[] = {{d_memory + IN, d_memory + OUT, 4},                             \
                                   {d_memory + IN + 512, d_memory + OUT + 512, 2}};                \
        CompactTable table = {columns, 2, LENGTH, NULL};                                           \
        CompactFilter filter = {.test = a.call.test, .flags = a.buffers.flags};                    \
        (change);                                                                                  \
        EXPECT(compact_select_columns(a.work, table, filter, LENGTH, a.buffers.count) ==           \
               (status));                                                                          \
    } while (0)

static void refuse_tables(char *d_memory)
{
    EXPECT_TABLE_STATUS(COMPACT_BAD_FILTER, filter.kind = COMPACT_BY_MASK + 1);
    EXPECT_TABLE_STATUS(COMPACT_BAD_FILTER, filter.column = 2);
    EXPECT_TABLE_STATUS(COMPACT_BAD_FILTER, table.column_count = 0);
    EXPECT_TABLE_STATUS(COMPACT_KEY_OUTSIDE_ITEM, filter.column = 1);
    EXPECT_TABLE_STATUS(COMPACT_NULL_POINTER, table.columns = NULL);
    EXPECT_TABLE_STATUS(COMPACT_NULL_POINTER, columns[1].in = NULL);
    EXPECT_TABLE_STATUS(COMPACT_NULL_POINTER, columns[1].out = NULL);
    EXPECT_TABLE_STATUS(COMPACT_NULL_POINTER,
                        (filter.kind = COMPACT_BY_FLAGS, columns[0].out = NULL));
    EXPECT_TABLE_STATUS(COMPACT_BAD_ITEM_SIZE, columns[1].item_bytes = 0);
    EXPECT_TABLE_STATUS(COMPACT_BAD_ITEM_SIZE,
                        columns[1].item_bytes = COMPACT_MAX_COLUMN_BYTES + 1);
    EXPECT_TABLE_STATUS(COMPACT_TOO_LONG, table.length = COMPACT_MAX_BYTES / 5);
    EXPECT_TABLE_STATUS(COMPACT_SHORT_SCRATCH,
                        table.length = 3000); // Either column alone would do.
    EXPECT_TABLE_STATUS(COMPACT_OVERLAP, columns[0].out = d_memory + IN);
    EXPECT_TABLE_STATUS(COMPACT_OVERLAP, columns[0].out = d_memory + IN + 512);
    EXPECT_TABLE_STATUS(COMPACT_OVERLAP, columns[1].out = d_memory + OUT + 4 * LENGTH - 1);
    EXPECT_TABLE_STATUS(COMPACT_OVERLAP, a.buffers.count = columns[1].out);
    EXPECT_TABLE_STATUS(COMPACT_OVERLAP, table.device_length = a.buffers.count);
}

static void accept_near_misses(char *d_memory)
{
    EXPECT_OK(compact_init(valid_arguments(d_memory, SELECT).work));
    EXPECT_STATUS(COMPACT_OK, SELECT, a.buffers.out = d_memory + IN + 4 * LENGTH);
    EXPECT_STATUS(COMPACT_OK, SELECT, a.call.capacity = UINT64_MAX);
    EXPECT_STATUS(COMPACT_OK, FLAGGED, a.buffers.flags = a.buffers.in);
    EXPECT_STATUS(COMPACT_OK, MASKED, a.buffers.flags = (uint8_t *)d_memory + OUT - 8);
    EXPECT_TABLE_STATUS(COMPACT_OK, columns[0].out = NULL);
    EXPECT_TABLE_STATUS(COMPACT_OK, columns[1].in = columns[0].in);
}

void test_arguments(void)
{
    char *d_memory = device_alloc("memory", END, 1);
    CUDA_CHECK(cudaMemset(d_memory, POISON, END));
    for (Operation operation = 0; operation < OPERATIONS; operation++)
        if (operation != FLAGGED_INDICES && operation != MASKED_INDICES) // They have no items.
            refuse_in_any_operation(d_memory, operation);
    refuse_second_outputs_and_indices(d_memory);
    refuse_in_one_operation(d_memory);
    refuse_masks_and_lengths(d_memory);
    refuse_tables(d_memory);

    uint8_t *memory = device_download(d_memory, END, 1);
    for (size_t i = 0; i < END; i++)
        EXPECT(memory[i] == POISON);
    free(memory);
    accept_near_misses(d_memory);
    CUDA_CHECK(cudaFree(d_memory));

    // Each status has a message of its own, and so has one that is out of range.
    for (CompactStatus status = 0; status <= COMPACT_BAD_FILTER + 1; status++)
        for (CompactStatus other = 0; other < status; other++)
            EXPECT(strcmp(compact_status_message(status), compact_status_message(other)) != 0);
}
