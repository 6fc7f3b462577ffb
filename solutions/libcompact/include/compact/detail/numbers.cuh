/// @file
/// The mover for aligned items of 1, 2, 3, 4, 6 or 8 bytes. A worker holds its part in registers.
///
/// A `Marker` says which items are kept. It has
///
///     void prefetch(Tile items);                       // Whatever it reads besides the items.
///     unsigned mark(plan, Tile places, Batch batch);   // The batch's bits, of the kept items.
#pragma once

#include "batches.cuh"

namespace compact_detail {

/// The stages of pipeline.cuh, for numbers.
template <unsigned BYTES, typename Marker, CompactAction ACTION = COMPACT_WRITE_KEPT>
struct NumberMover {
    static constexpr unsigned LENGTH = Batch<BYTES>::LENGTH;
    static constexpr unsigned BATCHES =
        (BYTES % 3 == 0 ? COMPACT_TRIPLE_PART_BYTES : COMPACT_PART_BYTES) / BYTES / LENGTH;
    Marker marker; ///< Which items are kept.

    struct Held {
        Batch<BYTES> batches[BATCHES];
    };

    __device__ static unsigned start_of(unsigned batch)
    {
        return (worker_index() * BATCHES + batch) * LENGTH;
    }

    __device__ void prefetch(const CompactPlan &plan, Tile items) const
    {
        marker.prefetch(items);
        prefetch_run((const char *)plan.in.items + items.first * BYTES, items.length * BYTES);
    }

    __device__ Held load(const CompactPlan &plan, const Turn &turn) const
    {
        Held held = {};
        if (turn.tile.length == 0)
            return held;
        marker.prefetch(turn.tile.items());
#pragma unroll
        for (unsigned i = 0; i < BATCHES; i++)
            held.batches[i] =
                Batch<BYTES>::load(plan.in.items, turn.tile.part(start_of(i), LENGTH));
        // Packing 3-byte items takes so long that DRAM would idle, so it gets the next round too.
        Tile later = {turn.tile.first + (int64_t)gridDim.x * turn.tile.length, turn.tile.length};
        if (BYTES == 3 && (uint64_t)later.first + later.length <= plan.in.length)
            prefetch(plan, later);
        return held;
    }

    __device__ unsigned mark(const CompactPlan &plan, const Turn &turn, Held *held) const
    {
        if (start_of(0) >= turn.tile.length)
            return 0;
        unsigned kept = 0;
#pragma unroll
        for (unsigned i = 0; i < BATCHES; i++) {
            Batch<BYTES> &batch = held->batches[i];
            batch.bits = marker.mark(plan, turn.tile.part(start_of(i), LENGTH), batch);
            kept += __popc(batch.bits);
        }
        return sum_of_lanes(kept);
    }

    /// Packs this worker's part of a tile whose entries start at `entries`.
    template <CompactAction WHAT>
    __device__ static void pack_at(char *entries, const CompactPlan &plan, const Turn &turn,
                                   const Held &held)
    {
        constexpr unsigned SIZE = WHAT == COMPACT_WRITE_INDICES ? sizeof(uint16_t) : BYTES;
        if (start_of(0) >= turn.tile.length)
            return;
        unsigned start = (unsigned)__cvta_generic_to_shared(entries);
        unsigned end = start + turn.kept_by_first(worker_index()) * SIZE;
        Rejects rejects = WHAT == COMPACT_WRITE_ALL ? rejects_of(plan, turn) : Rejects{};
        rejects.first = start + rejects.first * SIZE + rejects.step * start;
#pragma unroll
        for (unsigned i = 0; i < BATCHES; i++)
            end = held.batches[i].template pack<WHAT>(end, start_of(i), rejects);
    }

    __device__ void pack(const CompactPlan &plan, const Turn &turn, const Held &held) const
    {
        pack_at<ACTION>(turn.packed(), plan, turn, held);
    }

    __device__ void store(const CompactPlan &plan, const Turn &turn) const
    {
        const char *packed = turn.packed();
        if (ACTION == COMPACT_WRITE_INDICES)
            return store_indices(plan, turn, (const uint16_t *)packed);
        for_each_side(plan, turn, ACTION, BYTES, [&](char *to, unsigned from, unsigned length) {
            // A short run has nothing for the later workers.
            if (length * BYTES + COMPACT_LINE_BYTES > worker_index() * LANES * VECTOR_BYTES)
                store_run<BYTES % 4 == 0>(to, packed + from * BYTES, length * BYTES,
                                          {worker_index(), plan.workers});
        });
    }
};

template <unsigned BYTES, typename Marker, CompactAction ACTION>
constexpr unsigned MOST_WORKERS<NumberMover<BYTES, Marker, ACTION>> =
    BYTES % 3 == 0 ? COMPACT_TRIPLE_WORKERS : COMPACT_WORKERS;

} // namespace compact_detail
