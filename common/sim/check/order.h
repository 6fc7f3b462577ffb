/// @file
/// Happens-before inside a launch, as the PTX memory model has it.
#pragma once

#include "knowledge.h"

#include "sim/machine/request.h"

/// The record that an access leaves.
static inline Stamp stamp_of(const Access *access)
{
    return (Stamp){access_thread(access), launch.clock, access->instruction->id & INT32_MAX,
                   access->async};
}

/// The quick part of is_before: by program order, an earlier launch, or the last full barrier.
static inline bool is_plainly_before(Stamp earlier, const Access *access)
{
    const Warp *warp = access->warp;
    if (earlier.thread < launch.ordered_below)
        return true;
    if (earlier.async || earlier.thread - warp->block->first_thread >= block_stride())
        return false;
    return earlier.thread == access_thread(access) || earlier.time < warp->block->synced_at ||
           (earlier.thread - warp->first_thread < WARP_LANES && earlier.time < warp->synced_at);
}

/// Whether something orders an earlier access before this one.
bool is_before(Stamp earlier, const Access *access);

/// Advances the launch's clock, and returns it: all accesses so far are older than that.
uint32_t order_tick(void);

/// All that some lanes have done or know of.
Knowledge *order_summary(Warp *warp, LaneMask lanes);

/// The copies that a lane started in a span of the launch's clock.
Knowledge *copies_started(const Warp *warp, unsigned lane, uint32_t since, uint32_t before);

/// Orders a set of accesses before all that some lanes do from now on.
void order_learn(Warp *warp, LaneMask lanes, Knowledge *set);

/// __syncwarp.
void order_lanes(Warp *warp, LaneMask lanes);

/// A barrier that all of a block's live threads have reached.
void order_block(Block *block);

/// A fence. It both acquires and releases, unless its order is one of those alone.
void order_fence(Warp *warp, LaneMask lanes, Order order, bool block_scoped);

/// The release half of a strong write. An atomic adds to what the word holds; a store replaces it.
void order_release(const Access *access, Release *release);

/// The acquire half of a strong read.
void order_acquire(const Access *access, const Release *release);
