/// @file
/// The one kernel. A block stays on its SM, and its warps have three roles. In each *turn*:
///
/// - the *dispatcher* takes a ticket for a later tile;
/// - the *workers* start to load the next tile, mark and pack this one, and store an earlier one;
/// - the *scanner* publishes this tile's count, and finds the prefix of the one to store next.
///
/// What the workers' stages do is up to a `Mover`, whose functions they all call:
///
///     void prefetch(plan, tile);           // Whatever the load would wait for.
///     Held load(plan, turn);               // Only starts it. The turn may have no tile.
///     unsigned mark(plan, turn, &held);    // Returns how many items this worker keeps.
///     void pack(plan, turn, held);         // Knows what the other workers keep.
///     void store(plan, turn);              // Knows the tile's prefix too.
#pragma once

#include "padding.cuh"
#include "turns.cuh"

namespace compact_detail {

/// The block's barrier. Its warps reach it in different functions, so it cannot be __syncthreads or
/// `bar.sync`, which are aligned: all must execute the same instruction.
__device__ inline void meet()
{
    asm volatile("barrier.sync 0;" : : : "memory");
}

/// How many of `length` items fit an output, after `before` others.
__device__ inline unsigned fitting(uint64_t capacity, uint64_t before, unsigned length)
{
    return (unsigned)min(capacity - min(before, capacity), (uint64_t)length);
}

/// Where a tile lies in the input.
__device__ inline Tile tile_at(const CompactPlan &plan, unsigned index)
{
    if (index >= plan.tiles.count)
        return Tile{0, 0, NO_TILE};
    int64_t first = (int64_t)index * plan.tiles.length - plan.skew;
    int64_t left = (int64_t)(plan.in.length * plan.slices) - first;
    return Tile{first, (unsigned)min(left, (int64_t)plan.tiles.length), index};
}

/// The dispatcher's work. Since tiles go by ticket, every earlier one belongs to a block that is
/// running, so it is safe to wait for it, however few blocks the GPU has room for.
///
/// A block stops at a ticket past the last tile, or on a short input, at its fair share. Either way
/// the total is known, so whoever gets the last ticket sets the counter for the next launch.
__device__ inline void dispatch_tiles(CompactPlan plan, Schedule &schedule)
{
    bool leader = lane_index() == 0;
    uint64_t length = plan.device_length ? *plan.device_length : 0;
    uint64_t counter = leader ? draw(plan.scratch) : 0;
    if (plan.device_length) {
        plan.in.length = min(length, plan.in.length);
        plan.tiles = compact_cut(&plan, plan.in.length, gridDim.x);
        plan.workers = plan.part_length ? plan.tiles.length / plan.part_length : plan.workers;
    }
    if (leader) {
        schedule.length = plan.in.length;
        schedule.workers = plan.workers;
        schedule.last_tile = plan.tiles.count - 1;
        // A longer lag rides out other blocks' delays, but takes a turn more to drain.
        schedule.lag = plan.tiles.rounds <= 2 ? 1 : plan.packed.slots - 1;
    }
    // The first tickets go to whoever is quickest, so a few long tiles must be shared out evenly.
    unsigned share = plan.tiles.rounds <= (plan.part_length ? 1 : 4) ? plan.tiles.rounds : NO_TILE;
    unsigned tickets = share == NO_TILE ? plan.tiles.count + gridDim.x : share * gridDim.x;
    if (__any_sync(EVERY_LANE, leader && !is_prepared(plan.scratch, counter, tickets)))
        counter = prepare_and_draw(plan.scratch, tickets);
    if (!leader)
        return;
    uint64_t base = schedule.base = counter - (counter - plan.scratch.key) % ONE_EPOCH;
    if (base == plan.scratch.key) // This launch may have cleared the states.
        __threadfence();

#pragma unroll 1
    for (unsigned turn = 0, held = 0, packed = 0;; turn++) {
        unsigned ticket = (unsigned)(counter - base);
        schedule[turn].tile = tile_at(plan, ticket);
        schedule[turn].held_offset = held * plan.held.bytes;
        schedule[turn].packed_offset = plan.packed_start + packed * plan.packed.bytes;
        meet();
        if (ticket == tickets - 1)
            store_word(plan.scratch.words, word_for(plan.scratch, base + ONE_EPOCH));
        if (ticket < plan.tiles.count)
            prefetch_line(state_of(plan.scratch, ticket));
        else if (share == NO_TILE || turn == share)
            return;
        held = held + 1 < plan.held.slots ? held + 1 : 0;
        packed = packed + 1 < plan.packed.slots ? packed + 1 : 0;
        counter = turn + 1 == share ? base + NO_TILE : draw(plan.scratch);
    }
}

/// What else a mover needs to know of earlier tiles, besides their count. Most need nothing.
template <typename Mover>
struct Follower {
    /// The scanner calls it for each of the block's tiles, in order.
    __device__ void follow(const CompactPlan &, const Mover &, Turn &) {}
};

/// The scanner's work.
template <typename Mover>
__device__ inline void scan_tiles(CompactPlan plan, const Mover &mover, Schedule &schedule)
{
    prefetch_line(state_of(plan.scratch, blockIdx.x)); // Some block will soon use it.
    meet();
    plan.workers = schedule.workers;
    LookBack look_back = {plan, schedule.base};
    Follower<Mover> follower;
    int lag = schedule.lag;
    meet();

    int turns = 0; // That are known to have a tile. Once a turn has none, no later one has.
#pragma unroll 1
    for (int turn = 0; turn < turns + lag; turn++) {
        unsigned tile = turn == turns ? schedule[turn].tile.index : NO_TILE;
        turns += tile != NO_TILE;
        meet();
        unsigned kept = tile != NO_TILE ? schedule[turn].kept_by_first(plan.workers) : 0;
        if (plan.only_counts) { // A count needs no order.
            look_back.sum += kept;
            continue;
        }
        look_back.publish(tile, kept);
        if ((unsigned)(turn + 1 - lag) >= (unsigned)turns)
            continue;
        Turn &due = schedule[turn + 1 - lag];
        kept = lag == 1 ? kept : due.kept_by_first(plan.workers);
        uint64_t prefix = look_back.prefix_of(due.tile.index, kept);
        if (lane_index() == 0) {
            due.prefix = prefix;
            due.kept = kept;
            due.written = fitting(plan.out.capacity, prefix, kept);
            if (due.tile.index == schedule.last_tile)
                *plan.out.count = prefix + kept;
        }
        follower.follow(plan, mover, due);
    }
    if (plan.only_counts && lane_index() == 0)
        add_to_count(plan, look_back.sum);
}

/// What some block is about to load, if not this one. With a length on the device, only the start
/// of the input is likely to be of use.
__device__ inline Tile likely_tile(const CompactPlan &plan)
{
    if (!plan.device_length)
        return tile_at(plan, blockIdx.x).items();
    unsigned length = plan.shortest_tile / 4;
    return Tile{0, (unsigned)min(plan.in.length, (uint64_t)UINT32_MAX)}.part(blockIdx.x * length,
                                                                             length);
}

/// A worker's work.
template <typename Mover>
__device__ inline void move_tiles(CompactPlan plan, const Mover &mover, Schedule &schedule)
{
    mover.prefetch(plan, likely_tile(plan));
    meet(); // The dispatcher has the first ticket.
    plan.in.length = schedule.length;
    plan.workers = schedule.workers;
    if (worker_index() >= plan.workers)
        return;
    int lag = schedule.lag;

    int turns = 0;
    typename Mover::Held next = {};
#pragma unroll 1
    for (int turn = -1; turn < turns + lag; turn++) {
        typename Mover::Held held = next;
        bool has_tile = turn >= 0 && turn < turns;
        if (turn < turns) {
            turns += schedule[turn + 1].tile.index != NO_TILE;
            next = mover.load(plan, schedule[turn + 1]);
        }
        if (has_tile) {
            unsigned kept = mover.mark(plan, schedule[turn], &held);
            if (lane_index() == 0)
                schedule[turn].kept_by[worker_index()] = kept;
        }
        meet(); // Now this turn's counts are known, and the prefix of the tile to store.
        if (!plan.only_counts && turn >= lag)
            mover.store(plan, schedule[turn - lag]);
        if (!plan.only_counts && has_tile)
            mover.pack(plan, schedule[turn], held);
        if (plan.pads && turn >= lag)
            pad(plan, mover, schedule[turn - lag]);
    }
}

/// The fewer workers a block has, the more registers each may use.
template <typename Mover>
constexpr unsigned MOST_WORKERS = COMPACT_WORKERS;

/// A mover must not spill registers: each reload would wait behind the next tile's loads.
template <typename Mover>
__global__ __launch_bounds__((COMPACT_HELPERS + MOST_WORKERS<Mover>)*LANES,
                             1) void run_pipeline(CompactPlan plan,
                                                  const __grid_constant__ Mover mover)
{
    Schedule &schedule = block_schedule();
    // The shuffle tells the compiler that no warp diverges here.
    unsigned warp = __shfl_sync(EVERY_LANE, threadIdx.x / LANES, 0);
    if (warp == 0)
        dispatch_tiles(plan, schedule);
    else if (warp == 1)
        scan_tiles(plan, mover, schedule);
    else
        move_tiles(plan, mover, schedule);
}

} // namespace compact_detail
