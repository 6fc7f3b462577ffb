/// @file
/// Chapter 9's decoupled look-back, with 64-bit prefixes, epochs, and fences for a select in place.
#pragma once

#include "tile_states.cuh"

namespace compact_detail {

/// The state of each lane's tile, once all 32 have one. Before tile 0 lies a prefix of 0.
__device__ inline uint64_t wait_for_states(const CompactPlan &plan, int tile, uint64_t epoch)
{
    uint64_t state = epoch << STATE_EPOCH_SHIFT | STATE_IS_PREFIX;
    do {
        if (tile >= 0)
            state = load_relaxed(state_of(plan, tile));
    } while (__any_sync(ALL_LANES, state >> STATE_EPOCH_SHIFT != epoch));
    return state;
}

/// The tile's exclusive prefix. One whole warp calls it, and every lane gets the result.
/// It adds up aggregates, 32 tiles at a time, as far as the nearest inclusive prefix.
__device__ inline uint64_t look_back(const CompactPlan &plan, Ticket ticket)
{
    uint64_t sum = 0;
    for (int tile = (int)(ticket.tile - 1 - lane_index());; tile -= (int)LANES) {
        uint64_t state = wait_for_states(plan, tile, ticket.epoch);
        uint64_t value = state % STATE_IS_PREFIX;
        unsigned prefix_lanes = __ballot_sync(ALL_LANES, (state & STATE_IS_PREFIX) != 0);
        unsigned nearest = __clz((int)__brev(prefix_lanes)); // 32 if there is none.
        sum += warp_sum(lane_index() < nearest ? (unsigned)value : 0);
        if (prefix_lanes)
            return sum + __shfl_sync(ALL_LANES, value, (int)nearest);
    }
}

/// Publishes a tile's aggregate, looks back, and publishes its inclusive prefix. One whole warp
/// calls it, and every lane gets the exclusive prefix.
///
/// In place, a tile overwrites the input of earlier ones. Their states must then also say "I have
/// read my input", which takes a fence between that read and the state, and another after it.
__device__ inline uint64_t kept_before_tile(const CompactPlan &plan, Ticket ticket, unsigned kept)
{
    if (plan.in_place)
        __threadfence();
    if (lane_index() == 0)
        publish(plan, ticket, kept);

    uint64_t before = look_back(plan, ticket);
    if (plan.in_place) {
        __threadfence(); // Each lane acquires the states that it read,
        __syncwarp();    // hands them to lane 0,
        __threadfence(); // which releases them with its prefix.
    }
    if (lane_index() == 0)
        publish(plan, ticket, STATE_IS_PREFIX | (before + kept));
    return before;
}

/// What the warps of a block tell each other, in shared memory.
typedef struct {
    unsigned of_warp[LANES]; ///< How many items each warp keeps.
    uint64_t before_tile;    ///< How many all earlier tiles keep.
} TileCounts;

/// The sum of the counts of a block's first few warps. One whole warp calls it.
__device__ inline unsigned kept_by_warps(const TileCounts *counts, unsigned warps)
{
    return warp_sum(lane_index() < warps ? counts->of_warp[lane_index()] : 0);
}

/// Has warp 0 look back, while the other warps return and are free to work. The whole block calls
/// it, once, each lane with its warp's count. The last tile sets the count.
__device__ inline void start_look_back(TileCounts *counts, const CompactPlan &plan, Ticket ticket,
                                       unsigned kept)
{
    if (lane_index() == 0)
        counts->of_warp[warp_index()] = kept;
    __syncthreads(); // Every warp has given its count.
    if (warp_index() != 0)
        return;

    unsigned tile_count = kept_by_warps(counts, plan.workers + 1);
    uint64_t before = kept_before_tile(plan, ticket, tile_count);
    if (lane_index() == 0) {
        counts->before_tile = before;
        if (ticket.tile == plan.tiles - 1)
            *plan.out.count = before + tile_count;
    }
}

/// How many items all earlier warps keep, in this tile and in those before it. The whole block
/// calls it, after start_look_back.
__device__ inline uint64_t finish_look_back(const TileCounts *counts)
{
    __syncthreads(); // Warp 0 has looked back.
    return counts->before_tile + kept_by_warps(counts, warp_index());
}

} // namespace compact_detail
