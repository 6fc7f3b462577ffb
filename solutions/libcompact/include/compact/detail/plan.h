/// @file
/// A call, checked and fitted to the device. Not part of the library's interface.
#pragma once

#include <compact/compact.h>
#include <stdbool.h>

#ifdef __cplusplus
extern "C" {
#endif

enum {
    COMPACT_LINE_BYTES = 128,        ///< A cache line.
    COMPACT_MAX_PART_BYTES = 6144,   ///< The most input that a warp holds in shared memory.
    COMPACT_MAX_RECORD_BYTES = 2048, ///< Larger items are moved in slices.
    COMPACT_LIST_LENGTH = 1024,      ///< The most items that a warp gathers at once.
    COMPACT_LAG = 2,                 ///< Turns that a persistent block holds a tile for.
    COMPACT_MAX_WORKERS = 24,        ///< The most workers in a persistent block.
    COMPACT_MAX_WINDOW = 256,        ///< The most blocks in a persistent grid.
};

/// What is written. A count is a select with no capacity.
typedef enum { COMPACT_WRITE_KEPT, COMPACT_WRITE_INDICES, COMPACT_WRITE_ALL } CompactAction;

/// The kernels. The first three are for numbers: aligned items of 1, 2, 4 or 8 bytes.
typedef enum {
    COMPACT_PERSISTENT, ///< One block on each SM takes many tiles: persistent.cuh.
    COMPACT_NUMBERS,    ///< One block for each tile: numbers.cuh, or masked_numbers.cuh.
    COMPACT_COUNT,      ///< A reduction: count.cuh.
    COMPACT_STAGED,     ///< Reads small records whole into shared memory: records.cuh.
    COMPACT_GATHER,     ///< Reads keys or a mask, and then only the kept items: records.cuh.
    COMPACT_ROWS,       ///< Moves items too large for one warp: rows.cuh.
} CompactKernel;

/// What the caller asked for.
typedef struct {
    CompactInput in;               ///< The items; of a table, the column that a test reads.
    CompactOutput out;             ///< The result; for a table, only its capacity and count.
    CompactAction action;          ///< What goes there.
    const uint64_t *device_length; ///< If not NULL, `in.length` is only the most that it may be.
    const CompactFilter *filter;   ///< NULL for the caller's own predicate.
    const CompactTable *table;     ///< NULL for a single array.
    bool ticketed;                 ///< The device has refused a persistent grid.
} CompactRequest;

/// What blocks bring into the L2 cache while they wait for their tickets.
typedef struct {
    const void *start;   ///< The items, or the flags.
    uint64_t bytes;      ///< 0 where it would not help.
    unsigned tile_bytes; ///< Each block's share.
} CompactPrefetch;

/// Everything that a kernel and its launch need to know. It is kept small: on an H100, a launch
/// with 240 bytes of parameters often takes 0.7 microseconds longer than one with 176.
typedef struct {
    CompactInput in;               ///< As requested.
    CompactOutput out;             ///< As requested.
    const uint64_t *device_length; ///< As requested.
    CompactAction action;          ///< As requested.
    bool in_place;                 ///< The output is the input.

    uint64_t *state_words;   ///< The aligned start of the scratch.
    unsigned state_capacity; ///< The tiles that it has room for.

    CompactKernel kernel; ///< Which one runs.
    unsigned blocks;      ///< In the grid.
    unsigned tiles;       ///< In the input.
    unsigned workers;     ///< Warps that have a part of a tile. A block has one more, to look back.
    unsigned part_length; ///< Items in a part; for rows, bytes.
    unsigned skew;        ///< Numbers: items missing from the first part.
    unsigned pack_unit;   ///< Staged: the bytes that a lane packs at once, or 0 to list the items.
    unsigned slices;      ///< Rows: parts in each.

    unsigned warp_bytes;   ///< Shared memory for each worker.
    unsigned marks_offset; ///< Where its marks start in that, after any items.
    unsigned list_offset;  ///< Records: where its list starts.
    unsigned shared_bytes; ///< Dynamic shared memory for the block.
    unsigned shared_limit; ///< The most that any call on this device asks for.

    CompactPrefetch prefetch; ///< Nothing, unless a plan sets it.
} CompactPlan;

/// Checks a request, and plans it for the current device.
CompactStatus compact_plan(CompactWorkspace work, const CompactRequest *request, CompactPlan *plan);

#ifdef __CUDACC__
__host__ __device__
#endif
    /// The tiles that a plan cuts its input into. With no items there is one, to set the count.
    static inline unsigned
    compact_tiles(const CompactPlan *plan)
{
    uint64_t n = plan->in.length;
    uint64_t parts = plan->kernel == COMPACT_ROWS
                         ? n * plan->slices
                         : (plan->skew + n + plan->part_length - 1) / plan->part_length;
    return parts == 0 ? 1 : (unsigned)((parts - 1) / plan->workers + 1);
}

#ifdef __cplusplus
}
#endif
