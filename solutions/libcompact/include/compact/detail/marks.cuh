/// @file
/// A part's *marks*: one bit for each record, in shared memory, set if the record is kept.
///
/// For records a `Marker` has, for all 32 lanes to call,
///
///     void prefetch(Tile items);      // Whatever it reads besides the items.
///     unsigned mark(plan, Tile part, items, item_bytes, marks); // Returns how many are kept.
///
/// It writes whole steps of marks, in which those past the part's end are 0.
#pragma once

#include "pipeline.cuh"

namespace compact_detail {

/// Words of marks that are made or used together, so that their loads overlap.
constexpr unsigned WORDS_AT_ONCE = 4;
constexpr unsigned MARKS_STEP = WORDS_AT_ONCE * LANES; ///< The places that those stand for.

/// A word with its lowest `count` bits set, or all of them.
__device__ inline unsigned low_bits(unsigned count)
{
    return __funnelshift_lc(~0U, 0, count);
}

/// Marks `length` records by asking about each, once, and returns how many are kept. An answer of
/// `keeps(item, wanted)` that is not wanted is ignored, so a test needs no branch.
template <typename Size, typename Keeps>
__device__ inline unsigned mark_each(const char *items, Size item_bytes, unsigned length,
                                     unsigned *marks, Keeps keeps)
{
    unsigned kept = 0;
#pragma unroll 1
    for (unsigned start = 0; start < length; start += MARKS_STEP) {
        bool keep[WORDS_AT_ONCE];
#pragma unroll
        for (unsigned k = 0, i = start + lane_index(); k < WORDS_AT_ONCE; k++, i += LANES)
            keep[k] = keeps(items + min(i, length - 1) * item_bytes, i < length) & (i < length);

        unsigned words[WORDS_AT_ONCE];
#pragma unroll
        for (unsigned k = 0; k < WORDS_AT_ONCE; k++) {
            words[k] = __ballot_sync(EVERY_LANE, keep[k]);
            kept += __popc(words[k]);
        }
        if (lane_index() == 0)
            *(uint4 *)(marks + start / LANES) = make_uint4(words[0], words[1], words[2], words[3]);
    }
    return kept;
}

} // namespace compact_detail
