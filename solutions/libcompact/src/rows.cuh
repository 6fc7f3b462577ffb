/// @file
/// The mover for items too large for one warp. A place is a slice of a row, and a worker's part is
/// one place. It reads the row's key, and loads its slice only if that is to be written.
#pragma once

#include <compact/detail/marks.cuh>

namespace compact_detail {

/// The stages of pipeline.cuh, for rows. A worker's own memory has a stage for each slice from its
/// load to its store: a vector for the row's mark, and then the slice.
template <typename Marker>
struct RowMover {
    using Held = Staging;
    Marker marker; ///< Which rows are kept. It is asked once for each slice.

    /// This worker's slice of a tile.
    struct Slice {
        Tile row;        ///< Empty if the tile has no slice for this worker.
        uint64_t offset; ///< In the row.
        unsigned bytes;  ///< Fewer in a row's last slice.
        const char *source;
        unsigned *mark;
        char *stage;

        __device__ Slice(const CompactPlan &plan, const Turn &turn)
        {
            Tile place = turn.tile.part(worker_index(), 1);
            row = Tile{place.first / plan.slices, place.length};
            offset = (uint64_t)(place.first % plan.slices) * plan.slice_bytes;
            bytes = (unsigned)min(plan.in.item_bytes - offset, (uint64_t)plan.slice_bytes);
            source = (const char *)plan.in.items + row.first * plan.in.item_bytes + offset;
            mark =
                (unsigned *)(turn.held() + worker_index() * (plan.slice_bytes + 3 * VECTOR_BYTES));
            stage = (char *)mark + VECTOR_BYTES + past_multiple(source, VECTOR_BYTES);
        }

        __device__ bool is_kept() const { return row.length > 0 && *mark != 0; }

        __device__ unsigned moved_bytes(const CompactPlan &plan) const
        {
            return is_kept() || (row.length > 0 && plan.action == COMPACT_WRITE_ALL) ? bytes : 0;
        }
    };

    __device__ void prefetch(const CompactPlan &, Tile) const {}

    __device__ Held load(const CompactPlan &plan, const Turn &turn) const
    {
        Slice slice(plan, turn);
        __syncwarp(); // Every lane has read the stage's old mark,
        marker.mark(plan, slice.row, slice.source - slice.offset, 0U, slice.mark);
        __syncwarp(); // and reads the new one.
        Staging staging;
        staging.start(slice.stage, slice.source, slice.moved_bytes(plan));
        return staging;
    }

    /// Only a row's last slice counts it, so all its slices find the same number of rows before.
    __device__ unsigned mark(const CompactPlan &plan, const Turn &turn, Held *staging) const
    {
        Slice slice(plan, turn);
        staging->finish(slice.stage, slice.moved_bytes(plan));
        return slice.is_kept() && slice.offset + slice.bytes == plan.in.item_bytes;
    }

    __device__ void pack(const CompactPlan &, const Turn &, const Held &) const {}

    __device__ void store(const CompactPlan &plan, const Turn &turn) const
    {
        Slice slice(plan, turn);
        uint64_t row = slice.row.first;
        uint64_t before = turn.prefix + turn.kept_by_first(worker_index());
        bool to_rest = plan.has_rest && !slice.is_kept();
        uint64_t place = slice.is_kept() ? before
                         : to_rest       ? row - before
                                         : plan.in.length - 1 - (row - before);
        CompactRest out = to_rest ? plan.rest : CompactRest{plan.out.items, plan.out.capacity};

        // A row that stays where it is must not be written: later slices have yet to read its key.
        if (place < out.capacity && !(plan.in_place && place == row))
            store_run<true>((char *)out.items + place * plan.in.item_bytes + slice.offset,
                            slice.stage, slice.moved_bytes(plan), {0, 1});
    }
};

} // namespace compact_detail
