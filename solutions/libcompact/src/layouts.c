// Long tiles need few turns, and short ones fill and drain the pipeline sooner. The constants were
// measured on an H100.
#include "request.h"

#include <limits.h>

enum {
    KIB = 1024,
    VECTOR_BYTES = 16,
    MARKS_STEP = 128,  // As in marks.cuh.
    MARKS_BYTES = 64,  // As in records.cuh.
    HOLDING_LAG = 2,   // Turns from marking a tile to storing it, if its items are held,
    GATHERING_LAG = 1, // and if they are not: those turns are long.
    SHORTEST_TILE_BYTES = 16 * KIB,
};

static uint64_t smaller(uint64_t a, uint64_t b)
{
    return a < b ? a : b;
}

static uint64_t larger(uint64_t a, uint64_t b)
{
    return a > b ? a : b;
}

static uint64_t divide_up(uint64_t a, uint64_t b)
{
    return a / b + (a % b != 0);
}

static uint64_t round_up(uint64_t a, uint64_t step)
{
    return divide_up(a, step) * step;
}

// Up to `most` workers, if each needs so much shared memory. The rest is for rounding slots up.
static unsigned workers_that_fit(const CompactLaunch *launch, unsigned most, uint64_t bytes)
{
    return larger(smaller((launch->shared_limit - 2 * KIB) / bytes, most), 1);
}

// Cuts the input into tiles of at most `longest` places, and launches no block without one.
static void set_tiles(CompactLaunch *launch, unsigned longest, unsigned step, uint64_t place_bytes)
{
    CompactPlan *plan = &launch->plan;
    plan->tile_step = step;
    plan->tiles.length = longest;
    plan->shortest_tile =
        smaller(longest, round_up(divide_up(SHORTEST_TILE_BYTES, place_bytes), step));
    plan->tiles = compact_cut(plan, plan->in.length, launch->blocks);
    plan->shortest_tile = smaller(plan->shortest_tile, plan->tiles.length);
    launch->blocks = smaller(launch->blocks, plan->tiles.count);
}

// Where parts have a fixed length, a shorter tile has fewer workers.
static void set_parts(CompactLaunch *launch, unsigned workers, unsigned part_length)
{
    CompactPlan *plan = &launch->plan;
    set_tiles(launch, workers * part_length, part_length, plan->in.item_bytes / plan->slices);
    plan->part_length = part_length;
    plan->workers = plan->tiles.length / part_length;
}

static void set_rings(CompactLaunch *launch, unsigned held_slots, uint64_t held_bytes, unsigned lag,
                      uint64_t packed_bytes)
{
    CompactPlan *plan = &launch->plan;
    plan->held = (CompactRing){round_up(held_bytes, COMPACT_LINE_BYTES), held_slots};
    plan->packed = (CompactRing){round_up(packed_bytes, COMPACT_LINE_BYTES), lag + 1};
    bool one_turn = plan->tiles.rounds == 1;
    plan->packed_start = (one_turn ? 1 : plan->held.slots) * plan->held.bytes;
    launch->shared_bytes =
        plan->packed_start + (one_turn ? 1 : plan->packed.slots) * plan->packed.bytes;
}

static void lay_out_numbers(CompactLaunch *launch, const CompactRequest *request)
{
    CompactPlan *plan = &launch->plan;
    size_t item_bytes = plan->in.item_bytes;
    unsigned past_line = (uintptr_t)plan->in.items % COMPACT_LINE_BYTES;
    while (past_line % item_bytes != 0) // Only for items of 3 or 6 bytes.
        past_line += COMPACT_LINE_BYTES;
    plan->skew = past_line / item_bytes;

    uint64_t length =
        (item_bytes % 3 == 0 ? COMPACT_TRIPLE_PART_BYTES : COMPACT_PART_BYTES) / item_bytes;
    unsigned most = item_bytes % 3 == 0 ? COMPACT_TRIPLE_WORKERS : COMPACT_WORKERS;
    if (plan->in.length <= 64 * length * launch->blocks) // Up to four turns of smaller tiles.
        most = 16;
    uint64_t entry_bytes = plan->action == COMPACT_WRITE_INDICES ? sizeof(uint16_t) : item_bytes;
    if (run_length_bytes(request) > 0) // The items' places too.
        entry_bytes += sizeof(uint16_t);
    unsigned lag = entry_bytes > 2 * item_bytes ? 1 : HOLDING_LAG; // Or tiles would be too short.
    set_parts(launch, workers_that_fit(launch, most, (lag + 1) * length * entry_bytes), length);
    set_rings(launch, 0, 0, lag, plan->tiles.length * entry_bytes + VECTOR_BYTES);
}

// A part is whole steps of marks, or else as near to whole cache lines as it has room for.
static uint64_t records_in_part(size_t item_bytes)
{
    uint64_t bytes = item_bytes <= 32 ? COMPACT_PART_BYTES : 3200;
    uint64_t most = smaller(bytes / item_bytes, (uint64_t)MARKS_BYTES * CHAR_BIT);
    uint64_t step = most >= MARKS_STEP
                        ? MARKS_STEP
                        : COMPACT_LINE_BYTES / alignment_of(item_bytes, COMPACT_LINE_BYTES);
    while (step > most)
        step /= 2;
    return most - most % step;
}

// Some workers load the tile after next while others still store the oldest.
static void lay_out_records(CompactLaunch *launch)
{
    CompactPlan *plan = &launch->plan;
    unsigned slots = HOLDING_LAG + 3;
    uint64_t length = records_in_part(plan->in.item_bytes);
    uint64_t held = length * plan->in.item_bytes + MARKS_BYTES;
    uint64_t listed = length * sizeof(uint16_t);
    set_parts(launch,
              workers_that_fit(launch, COMPACT_WORKERS, slots * held + (HOLDING_LAG + 1) * listed),
              length);
    set_rings(launch, slots, plan->workers * held + COMPACT_LINE_BYTES, HOLDING_LAG,
              plan->workers * listed);
}

// A worker has slices of its own: a vector for the row's mark, the slice, and its ragged ends.
static void lay_out_rows(CompactLaunch *launch)
{
    CompactPlan *plan = &launch->plan;
    unsigned slots = HOLDING_LAG + 2;
    plan->slices = divide_up(plan->in.item_bytes, COMPACT_PART_BYTES);
    plan->slice_bytes = round_up(divide_up(plan->in.item_bytes, plan->slices), VECTOR_BYTES);
    uint64_t held = plan->slice_bytes + 3 * VECTOR_BYTES;
    set_parts(launch, workers_that_fit(launch, COMPACT_WORKERS, slots * held), 1);
    set_rings(launch, slots, plan->workers * held, HOLDING_LAG, 0);
}

// Long tiles start where a mask's vectors do.
static void set_gathered_tiles(CompactLaunch *launch, const CompactRequest *request,
                               uint64_t longest)
{
    unsigned step = longest >= 4 * KIB ? MARKS_STEP : 1;
    if (has_mask(request) && step == MARKS_STEP) {
        unsigned past = (uintptr_t)mask_span(request).start % VECTOR_BYTES;
        bool packed = request->filter->kind == COMPACT_BY_MASK;
        launch->plan.skew =
            packed ? past * CHAR_BIT + request->filter->mask.offset % CHAR_BIT : past;
    }
    set_tiles(launch, longest - longest % step, step, row_bytes(request));
}

static void set_gathering_rings(CompactLaunch *launch, uint64_t list_bytes)
{
    uint64_t marks_bytes = round_up(launch->plan.tiles.length, MARKS_STEP) / CHAR_BIT;
    set_rings(launch, GATHERING_LAG + 2, marks_bytes, GATHERING_LAG, list_bytes);
}

static void lay_out_gather(CompactLaunch *launch, const CompactRequest *request)
{
    // Where records' keys are read, tiles are short, so that what came with them is still cached.
    CompactPlan *plan = &launch->plan;
    uint64_t row = row_bytes(request);
    uint64_t tile_bytes = has_mask(request) || request->table ? 6 * KIB * KIB : 384 * KIB;
    plan->workers = COMPACT_WORKERS;

    // Longer lists would leave too little L1 cache for the loads in flight.
    uint64_t most = smaller(44 * KIB, launch->shared_limit / 5);
    set_gathered_tiles(launch, request, smaller(larger(tile_bytes / row, KIB), most));
    set_gathering_rings(launch, plan->tiles.length * sizeof(uint16_t));

    // As many crews as the widest column leaves work for.
    plan->crews = COMPACT_WORKERS;
    for (size_t i = 0; i < column_count(request); i++)
        while (plan->crews * column_at(request, i).item_bytes > row ||
               COMPACT_WORKERS % plan->crews != 0)
            plan->crews--;
}

static void lay_out_masked(CompactLaunch *launch, const CompactRequest *request)
{
    uint64_t length = 8 * KIB;
    uint64_t batch_bytes = COMPACT_PART_BYTES + VECTOR_BYTES;
    uint64_t bytes = (GATHERING_LAG + 2) * length / CHAR_BIT + (GATHERING_LAG + 1) * batch_bytes;
    launch->plan.workers = workers_that_fit(launch, COMPACT_WORKERS, bytes);
    set_gathered_tiles(launch, request, launch->plan.workers * length);
    set_gathering_rings(launch, launch->plan.workers * batch_bytes);
}

void compact_lay_out(CompactLaunch *launch, const CompactRequest *request)
{
    if (launch->mover == COMPACT_NUMBERS)
        lay_out_numbers(launch, request);
    else if (launch->mover == COMPACT_RECORDS)
        lay_out_records(launch);
    else if (launch->mover == COMPACT_ROWS)
        lay_out_rows(launch);
    else if (launch->mover == COMPACT_GATHER)
        lay_out_gather(launch, request);
    else
        lay_out_masked(launch, request);
}
