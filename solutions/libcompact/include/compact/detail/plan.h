/// @file
/// A call, checked and fitted to the device. Not part of the library's interface.
#pragma once

#include <compact/compact.h>
#include <stdbool.h>

#ifdef __cplusplus
extern "C" {
#endif

enum {
    COMPACT_LINE_BYTES = 128,          ///< A cache line.
    COMPACT_STATE_BYTES = 64,          ///< Of scratch for each tile, against false sharing.
    COMPACT_WINDOW = 256,              ///< The tiles that a look-back reads, and the largest grid.
    COMPACT_MAX_TILE_LENGTH = 1 << 20, ///< Every tile is shorter.
    COMPACT_PART_BYTES = 2048,         ///< What a worker holds of a tile. Larger items are sliced.
    COMPACT_TRIPLE_PART_BYTES = 3072,  ///< The same for items of 3 or 6 bytes.
    COMPACT_MIN_GATHER_BYTES = 128,    ///< Reading the keys of smaller records reads them all.
    COMPACT_HELPERS = 2,               ///< A block's first warps: the dispatcher and the scanner.
    COMPACT_WORKERS = 24,              ///< The most other warps that it has.
    COMPACT_TRIPLE_WORKERS = 20,       ///< The same for those, which need more registers.
    COMPACT_MAX_DIMENSIONS = 64,       ///< Of an array, as in NumPy.
};

/// What is written. A count is a select with no capacity.
typedef enum { COMPACT_WRITE_KEPT, COMPACT_WRITE_INDICES, COMPACT_WRITE_ALL } CompactAction;

/// How the items get from the input to the output. Each has a file of its name.
typedef enum {
    COMPACT_NUMBERS, ///< Aligned items of 1, 2, 3, 4, 6 or 8 bytes, through registers.
    COMPACT_RECORDS, ///< Other small items, through shared memory.
    COMPACT_GATHER,  ///< Only the keys or the mask are read, and later the kept items.
    COMPACT_MASKED,  ///< The same for numbers that a mask chooses.
    COMPACT_ROWS,    ///< Items too large for one warp, in slices.
} CompactMover;

/// What the caller asked for.
typedef struct {
    CompactInput in;               ///< The items; of a table, the column that a test reads.
    CompactOutput out;             ///< The result; for a table, only its capacity and count.
    CompactAction action;          ///< What goes there.
    const uint64_t *device_length; ///< If not NULL, `in.length` is only the most that it may be.
    const CompactFilter *filter;   ///< NULL for runs, and for the caller's own predicate.
    const CompactTable *table;     ///< NULL for a single array.
    const CompactRest *rest;       ///< NULL, but for a partition into two outputs.
    const CompactRuns *runs;       ///< NULL, but for compact_unique.
    bool pads;      ///< Outputs get zeros after their items, as far as the input's length.
    bool is_pooled; ///< The scratch is likely to need preparing, and there is no `device_length`.
} CompactRequest;

/// The caller's scratch, as scratch.cuh uses it.
typedef struct {
    uint64_t *words; ///< A cache line for the ticket counter, and then the tiles' states.
    uint64_t key;    ///< A hash of its address and size, which other data is unlikely to hold.
    unsigned tiles;  ///< How many it has room for.
} CompactScratch;

/// How the input is cut. Lengths are in *places*: a place holds an item, or a slice of a row.
typedef struct {
    unsigned length; ///< Of every tile but the last.
    unsigned count;  ///< With no items there is one tile, to write the count.
    unsigned rounds; ///< A block's fair share of them.
} CompactTiles;

/// Shared memory that a block's tiles take turns at.
typedef struct {
    unsigned bytes; ///< Of each slot.
    unsigned slots; ///< How many there are.
} CompactRing;

/// What a kernel needs to know. It is kept small: on an H100, a launch with 240 bytes of parameters
/// often takes 0.7 microseconds longer than one with 176.
typedef struct {
    CompactInput in;               ///< As requested.
    CompactOutput out;             ///< As requested.
    CompactRest rest;              ///< As requested.
    const uint64_t *device_length; ///< As requested.
    CompactScratch scratch;        ///< From the workspace.

    CompactTiles tiles;     ///< For `in.length`. A shorter length on the device is cut again.
    unsigned shortest_tile; ///< Shorter ones would only make more blocks wait for each other.
    unsigned slices;        ///< The places of each item: 1, but for rows.
    CompactRing held;       ///< What a tile holds from its load on.
    CompactRing packed;    ///< What it holds once it is packed. The lag is one less than its slots.
    unsigned packed_start; ///< Where that ring lies.
    uint16_t tile_step;    ///< Tiles are multiples of so many places.
    uint16_t part_length;  ///< A worker's places, or 0 if the workers share a tile evenly.
    uint16_t slice_bytes;  ///< Rows: of each slice but the last.
    uint8_t workers;       ///< In each block.
    uint8_t skew;          ///< Empty places before item 0, which align the other tiles.
    uint8_t crews;         ///< Gather: how many columns a block may copy at once.
    uint8_t action;        ///< A CompactAction.
    bool in_place;         ///< The output is the input.
    bool has_rest;         ///< A partition has two outputs.
    bool only_counts;      ///< No output has room for an item.
    bool pads;             ///< As requested.
} CompactPlan;

/// A plan, and what the host needs to queue it.
typedef struct {
    CompactPlan plan;      ///< The kernel's parameter.
    CompactMover mover;    ///< Which kernel.
    unsigned blocks;       ///< At most one for each SM.
    unsigned shared_bytes; ///< Dynamic shared memory for each block.
    unsigned shared_limit; ///< The most that any call on this device asks for.
} CompactLaunch;

/// Checks a request, and plans it for the current device.
CompactStatus compact_plan(CompactWorkspace work, const CompactRequest *request,
                           CompactLaunch *launch);

/// @{
/// Checks, plans and queues a request that has a filter, or one that has runs.
CompactStatus compact_queue_filter(CompactWorkspace work, const CompactRequest *request);
CompactStatus compact_queue_runs(CompactWorkspace work, const CompactRequest *request);
/// @}

/// An array's shape.
typedef struct {
    unsigned dimensions;                      ///< How many extents are set.
    uint64_t extents[COMPACT_MAX_DIMENSIONS]; ///< The outermost first.
} CompactShape;

/// Turns the indices that a request wrote into a row of `out.capacity` coordinates for each
/// dimension, in place. The padding of the first row is copied to the others.
CompactStatus compact_queue_unravelling(CompactOutput out, const CompactShape *shape,
                                        struct CUstream_st *stream);

/// One of the program's kernels, in the list that compact_init loads.
typedef struct CompactKernel {
    bool (*load)(void);         ///< Says whether CUDA has loaded it.
    struct CompactKernel *next; ///< The list's own.
} CompactKernel;

/// @{
/// Any thread may change the list.
void compact_list_kernel(CompactKernel *kernel);
void compact_unlist_kernel(CompactKernel *kernel);
/// @}

#ifdef __CUDACC__
__host__ __device__
#endif
    /// Cuts `length` items into equal tiles of at most `plan->tiles.length` places, so that each
    /// block has the same number, and as few as can be.
    static inline CompactTiles
    compact_cut(const CompactPlan *plan, uint64_t length, unsigned blocks)
{
    uint64_t last = length == 0 ? 0 : plan->skew + length * plan->slices - 1;
    CompactTiles tiles = {plan->shortest_tile, 0, 1};
    if (length > 0 && last >= (uint64_t)blocks * tiles.length) {
        tiles.rounds = (unsigned)(last / ((uint64_t)blocks * plan->tiles.length) + 1);
        uint64_t steps = last / ((uint64_t)blocks * tiles.rounds * plan->tile_step) + 1;
        tiles.length = (unsigned)steps * plan->tile_step;
    }
    tiles.count = (unsigned)(last / tiles.length + 1);
    return tiles;
}

#ifdef __cplusplus
}
#endif
