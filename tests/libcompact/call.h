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
typedef enum { SELECT, FLAGGED, MASKED, INDICES, COUNT, PARTITION, OPERATIONS } Operation;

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
    const unsigned bytes[] = {1, 2, 4, 8, 1, 2, 4, 8, 2, 4, 8};
    return bytes[type];
}

/// The size of what a call writes for each item.
size_t out_item_bytes(const Call *call);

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

#ifdef __cplusplus
}
#endif
