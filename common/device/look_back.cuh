/// @file
/// Decoupled look-back (Merrill and Garland, 2016), with its tickets: the answer to chapter 8.
#pragma once

#include "lanes.cuh"

#include <stdint.h>

/// A tile state is one 64-bit word: one of these status flags in the high half, and a value in the
/// low half. Both arrive in one relaxed load, so no fence is needed.
enum TileStatus : unsigned {
    TILE_EMPTY,            ///< Nothing is published yet. It is 0, so zeroed memory is empty.
    TILE_AGGREGATE,        ///< The value is how many items this tile keeps.
    TILE_INCLUSIVE_PREFIX, ///< The value is how many this tile and all earlier ones keep.
};

/// The global memory through which blocks communicate. It is zeroed before each launch.
struct TileStates {
    uint64_t *words; ///< The ticket counter, and then the tiles' states.
    unsigned stride; ///< The distance from each of those to the next, in 64-bit words.
};

/// The tile that a block has been given.
struct Ticket {
    unsigned tile; ///< Every earlier tile belongs to a block that has already started.
};

/// The address of a tile's state.
__device__ inline uint64_t *state_of(TileStates states, unsigned tile)
{
    return states.words + (uint64_t)(tile + 1) * states.stride;
}

/// Gives this block the next tile. The whole block calls it, once, and the grid has one block per
/// tile. Tickets guarantee forward progress, which numbering the tiles by blockIdx would not.
__device__ inline Ticket take_ticket(TileStates states)
{
    __shared__ unsigned tile;
    if (threadIdx.x == 0) {
        // Brings a state into the L2 cache, so that the block that gets its tile need not wait.
        asm volatile("prefetch.L2 [%0];" : : "l"(state_of(states, blockIdx.x)));
        tile = atomicAdd((unsigned *)states.words, 1);
    }
    __syncthreads(); // the ticket is written before it is read
    return Ticket{tile};
}

/// Sets the state of the block's tile. One thread calls it.
__device__ inline void publish(TileStates states, Ticket ticket, TileStatus status, unsigned value)
{
    uint64_t *word = state_of(states, ticket.tile), state = (uint64_t)status << 32 | value;
    asm volatile("st.relaxed.gpu.u64 [%0], %1;" : : "l"(word), "l"(state) : "memory");
}

/// The tile's exclusive prefix. One whole warp calls it, and every lane gets the result.
__device__ inline unsigned look_back(TileStates states, Ticket ticket)
{
    unsigned before = 0;
    for (int tile = (int)(ticket.tile - 1 - lane_index());; tile -= (int)WARP_SIZE) {
        const uint64_t *word = state_of(states, max(tile, 0));
        uint64_t state = (uint64_t)TILE_INCLUSIVE_PREFIX << 32; // what lies before tile 0
        do {
            if (tile >= 0)
                asm volatile("ld.relaxed.gpu.u64 %0, [%1];" : "=l"(state) : "l"(word) : "memory");
        } while (__any_sync(ALL_LANES, state >> 32 == TILE_EMPTY));

        // Lower lanes hold nearer tiles. A prefix in one of them already includes this lane's tile.
        unsigned prefix_lanes = __ballot_sync(ALL_LANES, state >> 32 == TILE_INCLUSIVE_PREFIX);
        bool included = (prefix_lanes & lanes_below_me()) != 0;
        before += warp_sum(included ? 0 : (unsigned)state);
        if (prefix_lanes != 0)
            return before;
    }
}

/// Publishes the tile's aggregate, looks back, and publishes its inclusive prefix. One whole warp
/// of the block calls it, and each of its lanes gets the exclusive prefix.
__device__ inline unsigned kept_before_tile(TileStates states, Ticket ticket, unsigned aggregate)
{
    if (lane_index() == 0)
        publish(states, ticket, TILE_AGGREGATE, aggregate);
    unsigned before = look_back(states, ticket);
    if (lane_index() == 0)
        publish(states, ticket, TILE_INCLUSIVE_PREFIX, before + aggregate);
    return before;
}

/// What the warps of a block tell each other, in shared memory.
struct TileCounts {
    unsigned of_warp[WARP_SIZE]; ///< How many items each warp keeps.
    unsigned before_tile;        ///< The tile's exclusive prefix.
};

/// Has warp 0 look back, while the other warps return and can do other work. The whole block calls
/// it, once, each lane with its warp's count. The last tile sets `*total`.
__device__ inline void start_look_back(TileCounts *counts, TileStates states, Ticket ticket,
                                       unsigned kept, unsigned *total)
{
    unsigned lane = lane_index(), warps = blockDim.x / WARP_SIZE;
    if (lane == 0)
        counts->of_warp[warp_index()] = kept;
    __syncthreads(); // every warp has written its count
    if (warp_index() != 0)
        return;

    unsigned aggregate = warp_sum(lane < warps ? counts->of_warp[lane] : 0);
    unsigned before = kept_before_tile(states, ticket, aggregate);
    if (lane == 0)
        counts->before_tile = before;
    if (lane == 0 && ticket.tile == gridDim.x - 1)
        *total = before + aggregate;
}

/// The output index of this warp's first kept item. The whole block calls it after start_look_back.
__device__ inline uint64_t finish_look_back(const TileCounts *counts)
{
    __syncthreads(); // warp 0 has looked back
    unsigned lane = lane_index();
    return counts->before_tile + warp_sum(lane < warp_index() ? counts->of_warp[lane] : 0);
}
