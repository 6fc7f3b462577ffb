// A tile waits for those before it, so what matters is how much input a multiprocessor holds
// meanwhile: tiles are as large as lets two or three blocks share its shared memory. Short inputs
// get smaller tiles, so that every multiprocessor has one. The constants were measured on an H100.
#include "layouts.h"
#include "scratch.h"

#include <limits.h>

enum {
    KIB = 1024,
    VECTOR_BYTES = 16,
    SECTOR_BYTES = 32,
    WARP_SIZE = 32,
    FEW_WORKERS = 8, // A worker is a warp that has a part of the tile.
    WORKERS = 12,
    MANY_WORKERS = 16,
    FEW_TILES = 8,         // For each multiprocessor.
    PART_STEP = 2 * KIB,   // Parts of numbers are whole batches (keep_bits.cuh).
    MARKS_STEP = 128,      // Records are marked so many at a time (marks.cuh).
    MAX_PACKED_BYTES = 12, // Lanes that each pack a larger record have many bank conflicts.
    BLOCK_OVERHEAD = 1792, // Static shared memory, and what CUDA reserves.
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

// The largest power of two, up to `most`, that divides a number.
static unsigned alignment_of(uint64_t number, unsigned most)
{
    return (number | most) & -(number | most);
}

// A share of `total` for each of `takers`, if they take the fewest equal turns of at most `most`.
static uint64_t balanced_share(uint64_t total, uint64_t takers, uint64_t most)
{
    uint64_t turns = larger(divide_up(total, takers * most), 1);
    return divide_up(total, takers * turns);
}

// A block's dynamic shared memory, if this many are to fit a multiprocessor.
static unsigned block_budget(Device device, unsigned blocks)
{
    return device.shared_bytes / blocks - BLOCK_OVERHEAD;
}

static unsigned resident_tiles(Device device)
{
    return device.shared_bytes > 128 * KIB ? 3 : 2;
}

static unsigned tile_budget(Device device)
{
    return block_budget(device, resident_tiles(device));
}

// The bytes of input that fit a worker's share of that, at any alignment.
static unsigned warp_budget(Device device, unsigned workers)
{
    return tile_budget(device) / workers / COMPACT_LINE_BYTES * COMPACT_LINE_BYTES - VECTOR_BYTES;
}

unsigned compact_shared_limit(Device device)
{
    uint64_t persistent = (uint64_t)COMPACT_MAX_WORKERS * COMPACT_LAG * PART_STEP;
    return larger(block_budget(device, 2), smaller(block_budget(device, 1), persistent)) +
           VECTOR_BYTES;
}

// The bytes for each warp, if every multiprocessor were to get one tile.
static uint64_t even_share(const CompactPlan *plan, Device device, unsigned workers)
{
    uint64_t warps = (uint64_t)device.multiprocessors * workers;
    uint64_t bytes = plan->in.length * plan->in.item_bytes;
    return larger(round_up(divide_up(bytes, warps), PART_STEP), PART_STEP);
}

// One block for each tile, with as many of `workers` as the budget has room for.
static void set_grid(CompactPlan *plan, unsigned workers, uint64_t warp_bytes, unsigned budget)
{
    plan->warp_bytes = larger(round_up(warp_bytes, COMPACT_LINE_BYTES), COMPACT_LINE_BYTES);
    plan->workers = smaller(workers, budget / plan->warp_bytes);
    plan->blocks = plan->tiles = compact_tiles(plan);
    plan->shared_bytes = plan->workers * plan->warp_bytes + VECTOR_BYTES; // For store_part to read.
}

static void prefetch_items(CompactPlan *plan)
{
    size_t item_bytes = plan->in.item_bytes;
    plan->prefetch = (CompactPrefetch){plan->in.items, plan->in.length * item_bytes,
                                       item_bytes * plan->workers * plan->part_length};
}

static unsigned batch_bytes(const CompactPlan *plan)
{
    return plan->in.item_bytes == 1 ? KIB : plan->in.item_bytes == 3 ? 3 * KIB / 2 : 2 * KIB;
}

// Cuts numbers into parts that start on cache lines, and returns how many there are.
static uint64_t cut_numbers(CompactPlan *plan, uint64_t part_bytes)
{
    unsigned past_line = (uintptr_t)plan->in.items % COMPACT_LINE_BYTES;
    while (past_line % plan->in.item_bytes != 0) // Only for 3-byte items.
        past_line += COMPACT_LINE_BYTES;
    plan->skew = past_line / plan->in.item_bytes;
    plan->part_length = part_bytes / plan->in.item_bytes;
    return divide_up(plan->skew + plan->in.length, plan->part_length);
}

// Small tiles fill and drain the pipeline sooner, and large ones need fewer turns.
void compact_lay_out_persistent(CompactPlan *plan, Device device)
{
    uint64_t blocks = smaller(device.multiprocessors, COMPACT_MAX_WINDOW);
    uint64_t part_bytes = batch_bytes(plan);
    uint64_t parts = cut_numbers(plan, part_bytes);
    unsigned most = parts <= blocks * FEW_TILES * MANY_WORKERS ? MANY_WORKERS : COMPACT_MAX_WORKERS;
    uint64_t workers = balanced_share(parts, blocks, most);

    plan->kernel = COMPACT_PERSISTENT;
    set_grid(plan, larger(workers, divide_up(MIN_TILE_BYTES, part_bytes)), COMPACT_LAG * part_bytes,
             block_budget(device, 1));
    plan->blocks = smaller(plan->tiles, blocks);
}

// The numbers that a worker holds in shared memory.
static uint64_t bytes_held(const CompactPlan *plan, Device device)
{
    bool roomy = tile_budget(device) >= WORKERS * COMPACT_MAX_PART_BYTES;
    uint64_t most = roomy ? COMPACT_MAX_PART_BYTES : 2 * PART_STEP;
    return round_up(smaller(even_share(plan, device, WORKERS), most), batch_bytes(plan));
}

static unsigned workers_for(uint64_t parts, Device device, unsigned most)
{
    return smaller(larger(divide_up(parts, device.multiprocessors), FEW_WORKERS), most);
}

void compact_lay_out_numbers(CompactPlan *plan, Device device)
{
    // Items of 2 or 3 bytes are faster with two larger blocks to a multiprocessor than with three.
    size_t item_bytes = plan->in.item_bytes;
    bool two = (item_bytes == 2 || item_bytes == 3) &&
               block_budget(device, 2) >= MANY_WORKERS * COMPACT_MAX_PART_BYTES;
    uint64_t part_bytes = bytes_held(plan, device);
    uint64_t parts = cut_numbers(plan, part_bytes);

    plan->kernel = COMPACT_NUMBERS;
    set_grid(plan, workers_for(parts, device, two ? MANY_WORKERS : WORKERS), part_bytes,
             two ? block_budget(device, 2) : tile_budget(device));

    // This helps short inputs, partitions and bytes, and slows other long selects.
    if (plan->action == COMPACT_WRITE_ALL || item_bytes == 1 ||
        plan->tiles <= FEW_TILES * (unsigned)device.multiprocessors)
        prefetch_items(plan);
}

// Parts that are longer than a chunk are faster when few are kept, and slower when nearly all are.
void compact_lay_out_masked_numbers(CompactPlan *plan, Device device, const CompactRequest *request)
{
    enum { LONG_PART = 2048, LONG_WORKERS = 10 };
    size_t item_bytes = plan->in.item_bytes;
    uint64_t chunk_bytes = bytes_held(plan, device);
    if (item_bytes == 1) // Their marks take an eighth more.
        chunk_bytes = smaller(chunk_bytes, UINT64_C(2) * PART_STEP);
    uint64_t resident = (uint64_t)device.multiprocessors * resident_tiles(device) * WORKERS;
    bool is_long = !plan->in_place && LONG_PART * item_bytes > chunk_bytes &&
                   cut_numbers(plan, chunk_bytes) > resident;
    uint64_t parts = cut_numbers(plan, is_long ? LONG_PART * item_bytes : chunk_bytes);

    plan->kernel = COMPACT_NUMBERS;
    plan->marks_offset = chunk_bytes;
    set_grid(plan, workers_for(parts, device, is_long ? LONG_WORKERS : WORKERS - 1),
             chunk_bytes + plan->part_length / CHAR_BIT, tile_budget(device));
    if (request->filter->kind == COMPACT_BY_FLAGS)
        plan->prefetch = (CompactPrefetch){request->filter->flags, plan->in.length,
                                           plan->workers * plan->part_length};
}

// One batch for each warp is fastest, as far as count.cuh can count the blocks.
void compact_lay_out_count(CompactPlan *plan)
{
    uint64_t blocks = divide_up(cut_numbers(plan, batch_bytes(plan)), FEW_WORKERS);
    plan->kernel = COMPACT_COUNT;
    plan->workers = FEW_WORKERS - 1;
    plan->blocks = larger(smaller(blocks, 1 << 22), 1);
}

// Places a worker's staged items, marks and list in its shared memory, and returns their size.
static unsigned arrange_records(CompactPlan *plan, uint64_t staged_bytes)
{
    unsigned listed = smaller(plan->part_length, COMPACT_LIST_LENGTH);
    plan->marks_offset = round_up(staged_bytes, VECTOR_BYTES);
    plan->list_offset = plan->marks_offset + round_up(plan->part_length, MARKS_STEP) / CHAR_BIT;
    return plan->list_offset + (plan->pack_unit ? 0 : listed * sizeof(uint16_t));
}

// A packed part is whole steps of marks. Each item takes its bytes and a bit.
static uint64_t packed_length(size_t item_bytes, uint64_t wanted, uint64_t room)
{
    uint64_t most = CHAR_BIT * room / (CHAR_BIT * item_bytes + 1);
    return smaller(round_up(wanted, MARKS_STEP), most - most % MARKS_STEP);
}

// A listed part is whole cache lines, unless that wastes much room. Its items have list entries
// too.
static uint64_t listed_length(size_t item_bytes, uint64_t wanted, uint64_t room)
{
    room -= UINT64_C(2) * VECTOR_BYTES; // For arrange_records to round up.
    uint64_t most = CHAR_BIT * room / (CHAR_BIT * (item_bytes + sizeof(uint16_t)) + 1);
    uint64_t lines = COMPACT_LINE_BYTES / alignment_of(item_bytes, COMPACT_LINE_BYTES);
    uint64_t step = most >= 4 * lines ? lines : 1;
    return smaller(round_up(wanted, step), most - most % step);
}

void compact_lay_out_staged(CompactPlan *plan, Device device)
{
    size_t item_bytes = plan->in.item_bytes;
    bool packs = plan->action == COMPACT_WRITE_KEPT && plan->out.capacity > 0 &&
                 item_bytes <= MAX_PACKED_BYTES;
    plan->pack_unit = packs ? alignment_of((uintptr_t)plan->in.items | item_bytes, 4) : 0;

    // A partition has the most to write, so it gets the most warps.
    unsigned workers = plan->action == COMPACT_WRITE_ALL ? WORKERS : FEW_WORKERS;
    uint64_t wanted = divide_up(even_share(plan, device, workers), item_bytes);
    uint64_t room = warp_budget(device, workers);
    plan->part_length =
        packs ? packed_length(item_bytes, wanted, room) : listed_length(item_bytes, wanted, room);

    plan->kernel = COMPACT_STAGED;
    set_grid(plan, workers, arrange_records(plan, plan->part_length * item_bytes + VECTOR_BYTES),
             tile_budget(device));
    if (plan->action == COMPACT_WRITE_ALL)
        prefetch_items(plan);
}

// The longest part, up to `most`, for which gather_units divides exactly. Wider items than a column
// may have are only counted or indexed here.
static uint64_t longest_gather(const CompactRequest *request, uint64_t most)
{
    for (size_t i = 0; i < column_count(request); i++) {
        uint64_t bytes = column_at(request, i).item_bytes;
        if (bytes <= COMPACT_MAX_COLUMN_BYTES)
            most = smaller(most, INT32_MAX / bytes / bytes);
    }
    return most;
}

void compact_lay_out_gather(CompactPlan *plan, Device device, const CompactRequest *request)
{
    // Parts of large records are short, so that what came with the keys is still cached.
    uint64_t most = has_mask(request) || request->table ? 2 * COMPACT_LIST_LENGTH : WARP_SIZE;
    uint64_t workers = (uint64_t)device.multiprocessors * 3 * WORKERS; // As COMPACT_KERNEL allows.
    uint64_t length = larger(balanced_share(plan->in.length, workers, most),
                             divide_up(MIN_TILE_BYTES, WORKERS * row_bytes(request)));

    plan->kernel = COMPACT_GATHER;
    plan->part_length =
        longest_gather(request, length > WARP_SIZE ? round_up(length, WARP_SIZE) : length);
    set_grid(plan, WORKERS, arrange_records(plan, 0), tile_budget(device));
}

void compact_lay_out_rows(CompactPlan *plan, Device device)
{
    plan->kernel = COMPACT_ROWS;
    plan->slices = divide_up(plan->in.item_bytes, warp_budget(device, WORKERS));
    plan->part_length = round_up(divide_up(plan->in.item_bytes, plan->slices), VECTOR_BYTES);
    set_grid(plan, WORKERS, plan->part_length + VECTOR_BYTES, tile_budget(device));
}
