/// @file
/// A tile that has been packed in shared memory, where it waits for its prefix. It holds an entry
/// for each item that is written: the item itself, or its place in the tile.
///
///     | the kept, in order | for a partition, the others: in order, or from the end backward |
#pragma once

#include "pipeline.cuh"

namespace compact_detail {

/// Where a partition packs the items that a tile rejects, in the order that the output has them.
struct Rejects {
    unsigned first; ///< The entry of the first.
    int step;       ///< From each to the next.
};

/// Those of a turn. A whole warp calls it.
__device__ inline Rejects rejects_of(const CompactPlan &plan, const Turn &turn)
{
    return plan.has_rest ? Rejects{turn.kept_by_first(plan.workers), 1}
                         : Rejects{plan.tiles.length - 1, -1};
}

/// Calls `write(to, from, length)` for each stretch of entries that goes to an output.
template <typename Write>
__device__ inline void for_each_side(const CompactPlan &plan, const Turn &turn, unsigned action,
                                     unsigned item_bytes, Write write)
{
    char *to = (char *)plan.out.items + turn.prefix * item_bytes;
    unsigned from = 0;
    unsigned length = turn.written;
#pragma unroll 1
    for (bool last = action != COMPACT_WRITE_ALL;; last = true) {
        write(to, from, length);
        if (last)
            return;
        Tile items = turn.tile.items(); // Empty places were packed as rejected items are.
        uint64_t before = items.first - turn.prefix;
        length = items.length - turn.kept;
        if (plan.has_rest) {
            to = (char *)plan.rest.items + before * item_bytes;
            from = turn.tile.length - length;
            length = fitting(plan.rest.capacity, before, length);
        } else {
            to = (char *)plan.out.items + (plan.in.length - before - length) * item_bytes;
            from = plan.tiles.length - turn.tile.length + turn.kept;
        }
    }
}

/// Writes the indices of a tile whose entries are places. All the workers call it.
__device__ inline void store_indices(const CompactPlan &plan, const Turn &turn,
                                     const uint16_t *places)
{
    int64_t first = turn.tile.first;
    store_each<4>((uint64_t *)plan.out.items + turn.prefix, turn.written,
                  {worker_index(), plan.workers}, [&](unsigned i) { return first + places[i]; });
}

} // namespace compact_detail
