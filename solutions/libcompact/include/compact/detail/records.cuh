/// @file
/// The mover for small items of any size and alignment. It holds a whole tile in shared memory, and
/// copies the listed items from there.
#pragma once

#include "lists.cuh"

namespace compact_detail {

/// The stages of pipeline.cuh, for records. A tile holds its items and marks, and packs a list.
template <typename Marker>
struct RecordMover {
    static constexpr unsigned MARKS_BYTES = 64; ///< For each worker.
    using Held = Staging;
    Marker marker; ///< Which items are kept.

    __device__ static const char *source_of(const CompactPlan &plan, Tile tile)
    {
        return (const char *)plan.in.items + (uint64_t)tile.first * (unsigned)plan.in.item_bytes;
    }

    /// cp.async is fastest between addresses that are equally far past a cache line.
    __device__ static char *copy_of(const CompactPlan &plan, const Turn &turn)
    {
        return turn.held() + past_multiple(source_of(plan, turn.tile), COMPACT_LINE_BYTES);
    }

    __device__ static unsigned *marks_of(const CompactPlan &plan, const Turn &turn)
    {
        return (unsigned *)(turn.held() + plan.held.bytes - (worker_index() + 1) * MARKS_BYTES);
    }

    __device__ void prefetch(const CompactPlan &plan, Tile items) const
    {
        marker.prefetch(items);
        prefetch_run(source_of(plan, items), items.length * (unsigned)plan.in.item_bytes);
    }

    __device__ Held load(const CompactPlan &plan, const Turn &turn) const
    {
        marker.prefetch(turn.tile);
        unsigned item_bytes = (unsigned)plan.in.item_bytes;
        unsigned start = worker_index() * plan.part_length;
        Staging staging;
        staging.start(copy_of(plan, turn) + start * item_bytes,
                      source_of(plan, turn.tile) + start * item_bytes,
                      turn.tile.part(start, plan.part_length).length * item_bytes);
        return staging;
    }

    __device__ unsigned mark(const CompactPlan &plan, const Turn &turn, Held *staging) const
    {
        unsigned item_bytes = (unsigned)plan.in.item_bytes;
        unsigned start = worker_index() * plan.part_length;
        Tile part = turn.tile.part(start, plan.part_length);
        char *items = copy_of(plan, turn) + start * item_bytes;
        staging->finish(items, part.length * item_bytes);
        return marker.mark(plan, part, items, item_bytes, marks_of(plan, turn));
    }

    __device__ void pack(const CompactPlan &plan, const Turn &turn, const Held &) const
    {
        unsigned start = worker_index() * plan.part_length;
        if (turn.kept_by[worker_index()] == 0 && plan.action != COMPACT_WRITE_ALL)
            return;
        MarkedPart part = {marks_of(plan, turn), start,
                           turn.tile.part(start, plan.part_length).length,
                           turn.kept_by_first(worker_index())};
        if (plan.action == COMPACT_WRITE_ALL)
            list_by_bits<true>((uint16_t *)turn.packed(), part, rejects_of(plan, turn));
        else
            list_by_bits<false>((uint16_t *)turn.packed(), part);
    }

    __device__ void store(const CompactPlan &plan, const Turn &turn) const
    {
        const uint16_t *list = (const uint16_t *)turn.packed();
        if (plan.action == COMPACT_WRITE_INDICES)
            return store_indices(plan, turn, list);
        unsigned item_bytes = (unsigned)plan.in.item_bytes;
        auto write = [&](char *to, unsigned from, unsigned length) {
            // A short run has nothing for the later workers.
            if (length * item_bytes + COMPACT_LINE_BYTES > worker_index() * COMPACT_LINE_BYTES)
                gather<true>(to, copy_of(plan, turn), list + from, length, item_bytes,
                             {worker_index(), plan.workers});
        };
        for_each_side(plan, turn, plan.action, item_bytes, write);
    }
};

} // namespace compact_detail
