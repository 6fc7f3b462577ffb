/// @file
/// The mover that holds only a list of a tile's kept items, and copies them from global memory once
/// it has the prefix. So a tile can be long, and a rejected item costs no bandwidth. It serves
/// masks, tables and large records, but cannot work in place.
#pragma once

#include "lists.cuh"

namespace compact_detail {

/// The stages of pipeline.cuh before the store. A tile holds its marks, and packs a list.
template <typename Marker, typename Entry>
struct Lister {
    struct Held {};
    Marker marker; ///< Which items are kept.

    /// The workers share a tile evenly, in whole vectors of marks.
    __device__ static unsigned part_length(const CompactPlan &plan, Tile tile)
    {
        unsigned step = plan.workers * MARKS_STEP;
        return (tile.length + step - 1) / step * MARKS_STEP;
    }

    __device__ void prefetch(const CompactPlan &, Tile tile) const { marker.prefetch(tile); }

    __device__ Held load(const CompactPlan &, const Turn &) const { return {}; }

    __device__ unsigned mark(const CompactPlan &plan, const Turn &turn, Held *) const
    {
        unsigned start = worker_index() * part_length(plan, turn.tile);
        Tile part = turn.tile.part(start, part_length(plan, turn.tile));
        return marker.mark(plan, part,
                           (const char *)plan.in.items + part.first * plan.in.item_bytes,
                           plan.in.item_bytes, (unsigned *)turn.held() + start / LANES);
    }

    __device__ void pack(const CompactPlan &plan, const Turn &turn, Held) const
    {
        unsigned start = worker_index() * part_length(plan, turn.tile);
        MarkedPart part = {(unsigned *)turn.held() + start / LANES, start,
                           turn.tile.part(start, part_length(plan, turn.tile)).length,
                           turn.kept_by_first(worker_index())};
        if ((turn.kept_by[worker_index()] + LANES) * 4 > part.length)
            list_by_bits<false>((Entry *)turn.packed(), part);
        else
            list_by_words((Entry *)turn.packed(), part);
    }
};

/// The whole mover, for up to MOST_COLUMNS arrays.
template <typename Marker, unsigned MOST_COLUMNS = 1>
struct GatherMover : Lister<Marker, uint16_t> {
    unsigned column_count;               ///< How many of `columns` are set.
    CompactColumn columns[MOST_COLUMNS]; ///< What is copied.

    __device__ void store(const CompactPlan &plan, const Turn &turn) const
    {
        const uint16_t *list = (const uint16_t *)turn.packed();
        if (plan.action == COMPACT_WRITE_INDICES)
            return store_indices(plan, turn, list);

        // A short list is too little work for all, so crews of workers take turns at the columns.
        bool is_long = turn.written > plan.workers * LANES * 8;
        unsigned crews = MOST_COLUMNS == 1 || is_long ? 1 : plan.crews;
        Crew crew = {worker_index() / crews, plan.workers / crews};
#pragma unroll 1
        for (unsigned i = worker_index() % crews; i < min(column_count, MOST_COLUMNS); i += crews) {
            CompactColumn column = columns[i];
            gather<false>((char *)column.out + turn.prefix * column.item_bytes,
                          (const char *)column.in + turn.tile.first * column.item_bytes, list,
                          turn.written, (unsigned)column.item_bytes, crew);
        }
    }
};

/// A table's outputs.
template <typename Marker, unsigned MOST_COLUMNS>
__device__ inline CompactColumn other_output(const GatherMover<Marker, MOST_COLUMNS> &mover,
                                             unsigned i)
{
    return MOST_COLUMNS > 1 && i < mover.column_count ? mover.columns[i] : CompactColumn{};
}

} // namespace compact_detail
