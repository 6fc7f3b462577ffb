/// @file
/// Zeros after an output's items, so that all of it is defined whatever the count.
#pragma once

#include "turns.cuh"

namespace compact_detail {

/// The outputs that a mover has and the plan does not, by number. After the last, `out` is NULL.
template <typename Mover>
__device__ inline CompactColumn other_output(const Mover &, unsigned)
{
    return {};
}

/// Writes a tile's share of the padding. An output lacks as many items as are rejected, so each
/// tile zeroes one for each that it rejects, from the end backward, and none needs the total.
template <typename Mover>
__device__ inline void pad(const CompactPlan &plan, const Mover &mover, const Turn &turn)
{
    auto zero = [&](CompactRest out, size_t item_bytes, uint64_t earlier, uint64_t length) {
        uint64_t end = min(plan.in.length - earlier, out.capacity);
        uint64_t start = min(plan.in.length - earlier - length, end);
        zero_run((char *)out.items + start * item_bytes, (end - start) * item_bytes,
                 {worker_index(), plan.workers});
    };
    Tile places = turn.tile.items();
    uint64_t earlier = places.first / plan.slices - turn.prefix;
    uint64_t rejected =
        (places.first + places.length) / plan.slices - turn.prefix - turn.kept - earlier;
    size_t item_bytes =
        plan.action == COMPACT_WRITE_INDICES ? sizeof(uint64_t) : plan.in.item_bytes;
    if (plan.out.items)
        zero({plan.out.items, plan.out.capacity}, item_bytes, earlier, rejected);
    if (plan.has_rest)
        zero(plan.rest, item_bytes, turn.prefix, turn.kept);
#pragma unroll 1
    for (unsigned i = 0; void *items = other_output(mover, i).out; i++)
        zero({items, plan.out.capacity}, other_output(mover, i).item_bytes, earlier, rejected);
}

} // namespace compact_detail
