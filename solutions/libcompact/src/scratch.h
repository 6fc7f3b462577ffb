/// @file
/// The caller's scratch: a cache line for the ticket counter, and then each tile's state.
#pragma once

#include <compact/detail/plan.h>

enum {
    MIN_TILE_BYTES = 104 * COMPACT_STATE_BYTES, ///< Of a long input, so states are under 1% of it.
    SPARE_BYTES = 2 * COMPACT_LINE_BYTES,       ///< The counter's line, and room to align it.
};

/// The scratch of a workspace that has at least the smallest size.
static inline CompactScratch scratch_of(CompactWorkspace work)
{
    size_t most = compact_scratch_bytes(COMPACT_MAX_BYTES, 1);
    size_t bytes = work.scratch_bytes < most ? work.scratch_bytes : most;
    char *start = (char *)work.scratch + -(uintptr_t)work.scratch % COMPACT_LINE_BYTES;

    const uint64_t golden = UINT64_C(0x9e3779b97f4a7c15); // 2^64 divided by the golden ratio.
    uint64_t hash = ((uintptr_t)start * golden + bytes) * golden;
    hash = (hash ^ hash >> 32) * golden;

    // With top bits of 10, no word of a launch is near 0 or -1, the commonest leftovers. The low
    // bits are left to an aggregate.
    uint64_t key = UINT64_C(1) << 63 | (hash >> 2 & -(uint64_t)COMPACT_MAX_TILE_LENGTH);
    CompactScratch scratch = {(uint64_t *)start, key,
                              (unsigned)((bytes - SPARE_BYTES) / COMPACT_STATE_BYTES)};
    return scratch;
}
