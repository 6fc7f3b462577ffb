/// @file
/// libcompact: stable stream compaction on a CUDA GPU, in one pass over the input.
///
///     CompactWorkspace work = {d_scratch, compact_scratch_bytes(n, sizeof(float)), stream};
///     compact_init(work);
///
///     CompactInput in = {d_in, n, sizeof(float)};
///     CompactOutput out = {d_out, capacity, d_count};
///     CompactTest test = {COMPACT_FLOAT32, 0, COMPACT_GREATER, compact_real(60)};
///     compact_select(work, in, test, out);
///
/// Every buffer is in memory that the current device can access. A call launches one kernel on the
/// workspace's stream (a table, one for every 128 columns) and returns. It neither allocates nor
/// synchronizes, so a CUDA graph can capture it, and it runs on whichever SMs other kernels leave
/// free. A call with a bad argument writes nothing.
#pragma once

#include <stddef.h>
#include <stdint.h>

#ifdef __cplusplus
extern "C" {
#endif

/// What a call returns.
typedef enum {
    COMPACT_OK,
    COMPACT_NULL_POINTER,     ///< A buffer that has a size, the count or the scratch is NULL.
    COMPACT_BAD_ITEM_SIZE,    ///< `item_bytes` is 0 or too large, or `length_bytes` is wrong.
    COMPACT_BAD_TEST,         ///< An unknown type, operator or number, or a real number as a mask.
    COMPACT_KEY_OUTSIDE_ITEM, ///< The key ends past the end of the item.
    COMPACT_TOO_LONG,         ///< The input is over COMPACT_MAX_BYTES, or for its run lengths.
    COMPACT_MISALIGNED,       ///< A count, a length or an index is not aligned to its size.
    COMPACT_SHORT_SCRATCH,    ///< The scratch is smaller than compact_scratch_bytes.
    COMPACT_SHORT_OUTPUT,     ///< A partition's output is too small for every item.
    COMPACT_OVERLAP,          ///< A written buffer overlaps another, other than select in place.
    COMPACT_CUDA_ERROR,       ///< CUDA refused the work; cudaGetLastError says why.
    COMPACT_BAD_FILTER,       ///< An unknown kind of filter, or no such column.
} CompactStatus;

/// The largest input: 1 TiB.
#define COMPACT_MAX_BYTES (UINT64_C(1) << 40)

/// The largest item of a table's column, or of compact_unique: 32 KiB.
#define COMPACT_MAX_COLUMN_BYTES 32768

/// The temporary storage (scratch) and the stream for a call. Calls that share scratch must not run
/// concurrently, which one stream guarantees. With separate scratch, any number of streams and host
/// threads may call at once.
typedef struct {
    void *scratch;              ///< Any alignment. Calls are fastest if nothing else writes to it.
    size_t scratch_bytes;       ///< At least compact_scratch_bytes.
    struct CUstream_st *stream; ///< A cudaStream_t; NULL is the caller's default stream.
} CompactWorkspace;

/// An array of numbers or of records.
typedef struct {
    const void *items; ///< Any alignment. May be NULL if `length` is 0.
    uint64_t length;   ///< In items.
    size_t item_bytes; ///< Any size from 1.
} CompactInput;

/// Where the result goes. Nothing is written past the last kept item, or past the capacity.
typedef struct {
    void *items;       ///< May be NULL if `capacity` is 0.
    uint64_t capacity; ///< In items. If more are kept, the first `capacity` of them are written.
    uint64_t *count;   ///< On the device. Receives how many were kept, even beyond the capacity.
} CompactOutput;

/// Where the items go that are not kept. Their number is the input's length less the count.
typedef struct {
    void *items;       ///< May be NULL if `capacity` is 0.
    uint64_t capacity; ///< In items, as in a CompactOutput.
} CompactRest;

/// A key's type, in the device's byte order.
typedef enum {
    COMPACT_INT8,
    COMPACT_INT16,
    COMPACT_INT32,
    COMPACT_INT64,
    COMPACT_UINT8,
    COMPACT_UINT16,
    COMPACT_UINT32,
    COMPACT_UINT64,
    COMPACT_FLOAT16,
    COMPACT_FLOAT32,
    COMPACT_FLOAT64,
    COMPACT_BFLOAT16,
} CompactType;

/// Which keys are kept. As in C, -0.0 equals 0.0, and NaN passes no comparison but "not equal".
typedef enum {
    COMPACT_LESS,          ///< key < value
    COMPACT_LESS_EQUAL,    ///< key <= value
    COMPACT_GREATER,       ///< key > value
    COMPACT_GREATER_EQUAL, ///< key >= value
    COMPACT_EQUAL,         ///< key == value
    COMPACT_NOT_EQUAL,     ///< key != value
    COMPACT_BETWEEN,       ///< value <= key && key <= upper
    COMPACT_ALL_BITS,      ///< (key & value) == value, on the raw bits, in floats too
} CompactOp;

/// Which member of a CompactNumber holds it.
typedef enum { COMPACT_SIGNED, COMPACT_UNSIGNED, COMPACT_REAL } CompactNumberKind;

/// A number to compare keys with, from compact_int, compact_uint or compact_real.
///
/// It need not fit the key's type, and is compared as NumPy 2 compares a Python number: an integer
/// key exactly with an integer, and as a double with a real; a float key with the number rounded
/// to the key's type. So every uint8 is below 300, and 3 is the first above 2.5.
///
/// As a mask, a negative number is two's complement, and a mask too wide for the key keeps nothing.
typedef struct {
    CompactNumberKind kind; ///< Which member of `as` is set.
    union {
        int64_t signed_integer;    ///< For COMPACT_SIGNED.
        uint64_t unsigned_integer; ///< For COMPACT_UNSIGNED.
        double real;               ///< For COMPACT_REAL.
    } as;                          ///< The number.
} CompactNumber;

/// A predicate: an item is kept if its key passes a comparison.
typedef struct {
    CompactType type;    ///< The key's type.
    size_t offset;       ///< The key's first byte in the item, aligned or not. 0 for plain numbers.
    CompactOp op;        ///< The comparison.
    CompactNumber value; ///< Its right-hand side, the lower bound or the mask.
    CompactNumber upper; ///< The upper bound of COMPACT_BETWEEN; otherwise ignored.
} CompactTest;

/// One bit for each item, in Apache Arrow's order: the least significant bit of a byte is first.
typedef struct {
    const uint8_t *bits; ///< Any alignment. Only the bytes that hold an item's bit are read.
    uint64_t offset;     ///< The number of item 0's bit.
    int invert;          ///< If not 0, the items whose bit is 0 are kept, instead of the others.
} CompactMask;

/// Which member of a CompactFilter decides.
typedef enum { COMPACT_BY_TEST, COMPACT_BY_FLAGS, COMPACT_BY_MASK } CompactFilterKind;

/// Any of the three ways to say which items are kept.
typedef struct {
    CompactFilterKind kind; ///< The members for the other kinds are ignored.
    CompactTest test;       ///< As for compact_select.
    size_t column;          ///< The column of a table that `test` reads; 0 for a single array.
    const uint8_t *flags;   ///< As for compact_select_flagged.
    CompactMask mask;       ///< As for compact_select_masked.
} CompactFilter;

/// A *run* is consecutive items with equal keys. As in C, -0.0 equals 0.0, and NaN equals nothing.
typedef struct {
    CompactType type;    ///< The key's type.
    size_t offset;       ///< As in a CompactTest.
    void *lengths;       ///< NULL, or receives the length of each run whose item is written.
    size_t length_bytes; ///< Of each of those: 8, or 4 if the input has fewer than 2^32 items.
} CompactRuns;

/// One array of a table, and where its kept items go. Both may have any alignment.
typedef struct {
    const void *in;    ///< One item for each row.
    void *out;         ///< May be NULL for the column that a test reads, to leave that out.
    size_t item_bytes; ///< From 1 to COMPACT_MAX_COLUMN_BYTES.
} CompactColumn;

/// Arrays of one length: a table, or a structure of arrays.
typedef struct {
    const CompactColumn *columns;  ///< On the host. Read during the call, and not after it.
    size_t column_count;           ///< At least 1.
    uint64_t length;               ///< In rows.
    const uint64_t *device_length; ///< NULL, or as for compact_select_indirect.
} CompactTable;

/// A signed integer for a CompactTest.
CompactNumber compact_int(int64_t value);

/// An unsigned integer for a CompactTest.
CompactNumber compact_uint(uint64_t value);

/// A real number for a CompactTest. Infinities and NaN are allowed.
CompactNumber compact_real(double value);

/// The scratch size that suffices for any call on up to `length` items of this size. It is under 1%
/// of the input plus 64 KiB. Needs no GPU.
size_t compact_scratch_bytes(uint64_t length, size_t item_bytes);

/// Prepares the scratch, on the workspace's stream, and loads the program's kernels of this library
/// onto the current device. CUDA may wait for running kernels to do that. Without it, the first
/// call does both.
CompactStatus compact_init(CompactWorkspace work);

/// Copies the items that satisfy `test`, in order. `out.items` may equal `in.items`: the items are
/// then selected in place, and those after the last one written keep their values.
CompactStatus compact_select(CompactWorkspace work, CompactInput in, CompactTest test,
                             CompactOutput out);

/// As compact_select, keeping item i if `flags[i]` is not 0.
CompactStatus compact_select_flagged(CompactWorkspace work, CompactInput in, const uint8_t *flags,
                                     CompactOutput out);

/// As compact_select, keeping the items that `mask` marks.
CompactStatus compact_select_masked(CompactWorkspace work, CompactInput in, CompactMask mask,
                                    CompactOutput out);

/// A select whose length is read from `*device_length` when the kernel runs, so it may be the count
/// of an earlier call. `in.length` is the most that it can be: a larger one is taken as
/// `in.length`. It must not be this call's `out.count`.
CompactStatus compact_select_indirect(CompactWorkspace work, CompactInput in,
                                      const uint64_t *device_length, CompactFilter filter,
                                      CompactOutput out);

/// Copies the rows that `filter` keeps, in order, from every column. `capacity`, in rows, and
/// `count` are as in a CompactOutput. It does not work in place. For the size of the scratch, an
/// item is a whole row.
CompactStatus compact_select_columns(CompactWorkspace work, CompactTable table,
                                     CompactFilter filter, uint64_t capacity, uint64_t *count);

/// Writes the index of each item that satisfies `test`, in order, as a uint64_t.
CompactStatus compact_indices(CompactWorkspace work, CompactInput in, CompactTest test,
                              CompactOutput out);

/// As compact_indices, by any filter. With flags or a mask, only the length of `in` is used.
CompactStatus compact_indices_by(CompactWorkspace work, CompactInput in, CompactFilter filter,
                                 CompactOutput out);

/// Writes how many items satisfy `test` to `*count`, on the device.
CompactStatus compact_count(CompactWorkspace work, CompactInput in, CompactTest test,
                            uint64_t *count);

/// Writes all `in.length` items as cub::DevicePartition::If does: those that satisfy `test` from
/// the front of the output, in order, and the others from the back, in reverse order.
CompactStatus compact_partition(CompactWorkspace work, CompactInput in, CompactTest test,
                                CompactOutput out);

/// Copies the items that `filter` keeps to `out`, and the others to `rest`, both in order.
CompactStatus compact_partition_copy(CompactWorkspace work, CompactInput in, CompactFilter filter,
                                     CompactOutput out, CompactRest rest);

/// Copies the first item of each run, in order, and counts the runs. It does not work in place.
CompactStatus compact_unique(CompactWorkspace work, CompactInput in, CompactRuns runs,
                             CompactOutput out);

/// One sentence on a status, in static storage.
const char *compact_status_message(CompactStatus status);

#ifdef __cplusplus
}
#endif

#ifdef CUDA_API_PER_THREAD_DEFAULT_STREAM
#include "per_thread.h"
#endif
