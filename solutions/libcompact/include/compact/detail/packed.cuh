/// @file
/// A tile that has been packed in shared memory, where it waits for its prefix. It holds an entry
/// for each item that is written: the item itself, or its place in the tile.
///
///     | the kept, in order | ... | for a partition, the others, from the end backward |
#pragma once

#include "pipeline.cuh"

namespace compact_detail {

/// A rejected item's entry, less the number of kept items before it.
__device__ inline unsigned mirrored(const CompactPlan &plan, unsigned place)
{
    return plan.tiles.length - 1 - place;
}

/// Calls `write(to, from, length)` for each run of entries that goes to the output.
template <typename Write>
__device__ inline void for_each_side(const CompactPlan &plan, const Turn &turn, unsigned action,
                                     Write write)
{
    uint64_t to = turn.prefix;
    unsigned from = 0;
    unsigned length = turn.written;
#pragma unroll 1
    for (bool last = action != COMPACT_WRITE_ALL;; last = true) {
        write(to, from, length);
        if (last)
            return;
        Tile items = turn.tile.items(); // Empty places were packed as rejected items are.
        to = plan.in.length - (items.first + items.length - (turn.prefix + turn.kept));
        from = mirrored(plan, turn.tile.length - 1) + turn.kept;
        length = items.length - turn.kept;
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
