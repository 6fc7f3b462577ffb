/// @file
/// One call of libcompact as a value, which tests draw at random, make, and check.
#pragma once

#include "errors.h"

#include <compact/compact.h>
#include <stdbool.h>

#ifdef __cplusplus
extern "C" {
#endif

/// Stops the test unless a condition holds.
#define EXPECT(condition) ((condition) ? (void)0 : die("%s:%d: %s", __FILE__, __LINE__, #condition))

/// Stops the test unless the library accepts a call.
#define EXPECT_OK(call) EXPECT((call) == COMPACT_OK)

/// The length of an array.
#define COUNT_OF(array) (sizeof(array) / sizeof *(array))

enum {
    POISON = 0xa5,     ///< Fills what must not be written.
    MAX_OFFSET = 256,  ///< Buffers start less than this far into their allocations.
    GUARD_BYTES = 256, ///< What is watched after an output.
    CUT_BITS = 64,     ///< The bits of `cuts`, which repeat along a wider item.
    MAX_COLUMNS = 300, ///< Of a table.
};

/// What is done. The first three may also be indirect, or on a table.
typedef enum {
    SELECT,
    FLAGGED,
    MASKED,
    INDICES,
    COUNT,
    PARTITION,
    FLAGGED_INDICES,
    MASKED_INDICES,
    UNIQUE, ///< Of the test's key.
    RUNS,   ///< This and the rest have a second output.
    SPLIT,  ///< compact_partition_copy.
    FLAGGED_SPLIT,
    MASKED_SPLIT,
    OPERATIONS
} Operation;

/// Everything about a call but its buffers.
typedef struct {
    Operation operation;
    uint64_t length;
    size_t item_bytes;
    CompactTest test;
    unsigned flag_percent; ///< About how many flags are set.
    unsigned bit_offset;   ///< Of a mask.
    bool invert;           ///< Of a mask.
    bool indirect;         ///< `length` is only a bound,
    uint64_t live;         ///< and this is on the device.
    uint64_t cuts; ///< For a table: bit i starts a column at byte `i * cut_unit` of an item.
    size_t cut_unit;
    uint64_t capacity;
    uint64_t rest_capacity; ///< Of a split.
    size_t length_bytes;    ///< Of each run.
    bool in_place;
    unsigned in_offset, out_offset, flags_offset; ///< In bytes, from an aligned address.
    uint64_t seed;                                ///< Decides the items and the flags.
} Call;

/// Where a call's arguments are on the device, offsets included.
typedef struct {
    const void *in;
    const uint8_t *flags;
    void *out;
    uint64_t *count;
    const uint64_t *live;
    void *second;
} Buffers;

/// Some bytes of every item. In a buffer, one column's items follow another's.
typedef struct {
    size_t start, bytes;
} Column;

/// The column that has a byte of the item. An array is one column.
static inline __host__ __device__ Column column_of(const Call *call, size_t byte)
{
    Column column = {0, call->item_bytes};
    for (size_t i = 1, cut; call->cuts && (cut = i * call->cut_unit) < call->item_bytes; i++) {
        if (!(call->cuts >> i % CUT_BITS & 1))
            continue;
        if (cut > byte)
            return (Column){column.start, cut - column.start};
        column = (Column){cut, call->item_bytes - cut};
    }
    return column;
}

/// Where a byte of an item is, in a buffer of `rows` items.
static inline __host__ __device__ uint64_t place_of(const Call *call, uint64_t rows, uint64_t row,
                                                    size_t byte)
{
    Column column = column_of(call, byte);
    return column.start * rows + row * column.bytes + (byte - column.start);
}

/// How many items the call looks at.
static inline __host__ __device__ uint64_t live_length(const Call *call)
{
    return call->indirect && call->live < call->length ? call->live : call->length;
}

/// The size of a key.
static inline __host__ __device__ unsigned key_bytes_of(CompactType type)
{
    const unsigned bytes[] = {1, 2, 4, 8, 1, 2, 4, 8, 2, 4, 8, 2};
    return bytes[type];
}

/// What chooses a call's items.
static inline __host__ __device__ CompactFilterKind kind_of(const Call *call)
{
    Operation op = call->operation;
    return op == FLAGGED || op == FLAGGED_INDICES || op == FLAGGED_SPLIT ? COMPACT_BY_FLAGS
           : op == MASKED || op == MASKED_INDICES || op == MASKED_SPLIT  ? COMPACT_BY_MASK
                                                                         : COMPACT_BY_TEST;
}

/// Whether it writes indices.
static inline __host__ __device__ bool has_indices(const Call *call)
{
    Operation op = call->operation;
    return op == INDICES || op == FLAGGED_INDICES || op == MASKED_INDICES;
}

/// Whether it keeps the first item of each run.
static inline __host__ __device__ bool has_runs(const Call *call)
{
    return call->operation == UNIQUE || call->operation == RUNS;
}

/// The size of what a call writes for each item.
size_t out_item_bytes(const Call *call);

/// How far past the start of the first output the second lies. A guard is between them.
size_t second_start(const Call *call);

/// The size of both outputs, with that guard.
size_t out_bytes(const Call *call);

/// The size of its flags or its mask.
size_t flag_bytes(const Call *call);

/// A call that keeps about half of its items, going by their last bytes, and has room for all.
Call plain_call(Operation operation, uint64_t length, size_t item_bytes);

/// Any valid call on at most `max_bytes` of input, which is 32 KiB or more.
Call random_call(uint64_t seed, size_t max_bytes);

/// Queues a call.
CompactStatus make_call(CompactWorkspace work, const Call *call, Buffers buffers);

/// Stops the test, describing the call.
__attribute__((noreturn)) void fail_call(const Call *call, const char *what);

/// Whether an item, on the host, should be kept.
bool oracle_passes(const CompactTest *test, const void *item);

/// Whether two items, on the host, are of one run.
bool oracle_equal(const CompactTest *key, const void *left, const void *right);

#ifdef __cplusplus
}
#endif
