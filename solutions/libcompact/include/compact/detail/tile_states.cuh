/// @file
/// Chapter 9's tile states, with two additions: counts past 2^32, and no clearing between launches.
///
/// A state is one 64-bit word, so its status and its value arrive together, with no fence:
///
///     | epoch: 22 bits | is an inclusive prefix: 1 bit | value: 41 bits |
///
/// The epoch numbers the launch that wrote the state. A state from another epoch counts as empty,
/// so the memory is zeroed once and not before each launch.
#pragma once

#include "blocks.cuh"

namespace compact_detail {

constexpr uint64_t STATE_IS_PREFIX = 1ULL << 41; ///< The value is an inclusive prefix.
constexpr unsigned STATE_EPOCH_SHIFT = 42;       ///< Where the epoch starts.
constexpr unsigned EPOCHS = 1U << 22;            ///< After this many launches, epochs repeat.

/// The tile that a block has been given.
typedef struct {
    unsigned tile;  ///< Every earlier tile belongs to a block that has already started.
    unsigned epoch; ///< The same for the whole launch.
} Ticket;

/// Starts to bring an address into the L2 cache, so that its first use does not wait for memory.
__device__ inline void prefetch(const void *address)
{
    asm volatile("prefetch.global.L2 [%0];" : : "l"(__cvta_generic_to_global(address)));
}

/// Where a tile's state is kept: on a cache line of its own. The line before tile 0's starts with
/// the counter, which has the previous launch's epoch in its high half.
__device__ inline uint64_t *state_of(const CompactPlan &plan, unsigned tile)
{
    return plan.state_words + (uint64_t)(tile + 1) * (COMPACT_LINE_BYTES / sizeof(uint64_t));
}

/// Sets a tile's state to its aggregate, or to STATE_IS_PREFIX plus its inclusive prefix.
/// One thread calls it.
__device__ inline void publish(const CompactPlan &plan, Ticket ticket, uint64_t value)
{
    uint64_t epoch = ticket.epoch;
    store_relaxed(state_of(plan, ticket.tile), epoch << STATE_EPOCH_SHIFT | value);
}

/// This launch's epoch, from a value of the counter.
__device__ inline unsigned epoch_of(uint64_t counter)
{
    return ((unsigned)(counter >> 32) + 1) % EPOCHS;
}

/// Sets the counter up for the next launch. One thread calls it, once every block has read that.
__device__ inline void end_epoch(const CompactPlan &plan, unsigned epoch)
{
    store_relaxed(plan.state_words, (uint64_t)epoch << 32);
}

/// A state that short launches leave alone would look fresh when its epoch came around again. So
/// twice per cycle of epochs, the states that this launch does not use are given its epoch.
/// Each block's warp 0 calls it.
__device__ inline void renew_unused_states(const CompactPlan &plan, Ticket ticket)
{
    if (ticket.epoch % (EPOCHS / 2) != 0 || ticket.tile != 0)
        return;
#pragma unroll 1
    for (unsigned tile = plan.tiles + lane_index(); tile < plan.state_capacity; tile += LANES)
        publish(plan, Ticket{tile, ticket.epoch}, 0);
}

/// Asks for the input of tile blockIdx.x. That is this block's tile, or the tile of one that starts
/// at about the same time.
__device__ inline void prefetch_tile(CompactPrefetch input)
{
    uint64_t first = (uint64_t)blockIdx.x * input.tile_bytes;
    uint64_t end = min(first + input.tile_bytes, input.bytes);
#pragma unroll 1
    for (uint64_t byte = first + (uint64_t)threadIdx.x * COMPACT_LINE_BYTES; byte < end;
         byte += (uint64_t)blockDim.x * COMPACT_LINE_BYTES)
        prefetch((const char *)input.start + byte);
}

/// Gives this block the next tile. The whole block calls it, once, and one block does so for each
/// tile. Blocks may start in any order, so blockIdx could name a tile whose predecessors never get
/// to run.
__device__ inline Ticket take_ticket(const CompactPlan &plan)
{
    __shared__ uint64_t counter; // Its low half counts the tickets taken.
    prefetch_tile(plan.prefetch);
    if (threadIdx.x == 0) {
        prefetch(state_of(plan, blockIdx.x)); // Some block will soon use it, if not this one.
        counter = atomicAdd((unsigned long long *)plan.state_words, 1);
        if ((unsigned)counter == plan.tiles - 1)
            end_epoch(plan, epoch_of(counter));
    }
    __syncthreads(); // The counter is in shared memory.

    Ticket ticket = {(unsigned)counter, epoch_of(counter)};
    if (warp_index() == 0)
        renew_unused_states(plan, ticket);
    return ticket;
}

} // namespace compact_detail
