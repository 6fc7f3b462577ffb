/// @file
/// The gather for aligned items of 1, 2, 4 or 8 bytes. Where a tile keeps many, it is faster to
/// load them in vectors, and pack a batch at a time, than to list them.
#pragma once

#include "masks.cuh"

#include <compact/detail/gather.cuh>

namespace compact_detail {

/// The stages of pipeline.cuh, for numbers that a mask chooses. A tile is so long that its list has
/// room only for a few of them. If it keeps more, that room is where each worker packs a batch.
template <unsigned BYTES>
struct MaskedMover : Lister<Mask, uint32_t> {
    using Item = Unsigned<BYTES>;
    static constexpr int LENGTH = Batch<BYTES>::LENGTH;

    __device__ static bool is_sparse(const CompactPlan &plan, Tile tile, unsigned kept)
    {
        return kept <= min(plan.packed.bytes / (unsigned)sizeof(uint32_t), tile.length / 8);
    }

    __device__ void pack(const CompactPlan &plan, const Turn &turn, Held held) const
    {
        if (is_sparse(plan, turn.tile, turn.kept_by_first(plan.workers)))
            Lister::pack(plan, turn, held);
        else if (plan.tiles.rounds == 1) // The look-back has nothing else to overlap.
            prefetch_run((const Item *)plan.in.items + turn.tile.items().first,
                         min(turn.tile.items().length, plan.workers * LENGTH) * BYTES);
    }

    /// The workers take turns at a tile's batches, since DRAM is fastest on neighboring addresses.
    __device__ static void copy_batches(const CompactPlan &plan, const Turn &turn)
    {
        Tile tile = turn.tile;
        const unsigned *marks = (unsigned *)turn.held();
        unsigned words = (tile.length + LANES - 1) / LANES;
        auto word_at = [&](int place) {
            return (unsigned)(place >> 5) < words ? marks[place >> 5] : 0;
        };
        auto load = [&](int start) {
            int mine = start + (int)(lane_index() * LANES);
            unsigned bits = __funnelshift_r(word_at(mine), word_at(mine + LANES), start);
            int64_t left =
                start < (int)tile.length ? (int64_t)plan.in.length - (tile.first + start) : 0;
            return Batch<BYTES>::load(
                plan.in.items, Tile{tile.first + start, (unsigned)min(left, (int64_t)LENGTH)},
                Batch<BYTES>::spread(bits));
        };
        char *packed = turn.packed() + worker_index() * (LENGTH * BYTES + VECTOR_BYTES);
        unsigned address = (unsigned)__cvta_generic_to_shared(packed);

        // Tiles are aligned for the mask, so a batch may reach into those on either side.
        const Item *items = (const Item *)plan.in.items + tile.first;
        int start =
            (int)(worker_index() * LENGTH - past_multiple(items, COMPACT_LINE_BYTES) / BYTES);
        int step = plan.workers * LENGTH;
        int word = (int)lane_index(); // The next that this lane counts.
        unsigned counted = 0;
        Batch<BYTES> next = load(start);
#pragma unroll 1
        for (; start < (int)tile.length; start += step) {
            Batch<BYTES> batch = next;
            next = load(start + step);
#pragma unroll 4
            for (; word < start >> 5; word += (int)LANES)
                counted += __popc(marks[word]);
            uint64_t place = turn.prefix + sum_of_lanes(counted) +
                             __popc(word_at(start) & low_bits(start % LANES));

            __syncwarp(); // Every lane has stored the last batch,
            unsigned kept = (batch.template pack<COMPACT_WRITE_KEPT>(address, 0) - address) / BYTES;
            __syncwarp(); // and packed this one.
            store_run<BYTES % 4 == 0>((char *)plan.out.items + place * BYTES, packed,
                                      fitting(plan.out.capacity, place, kept) * BYTES, {0, 1});
        }
    }

    __device__ void store(const CompactPlan &plan, const Turn &turn) const
    {
        if (!is_sparse(plan, turn.tile, turn.kept))
            return copy_batches(plan, turn);
        const uint32_t *list = (const uint32_t *)turn.packed();
        const Item *items = (const Item *)plan.in.items + turn.tile.first;
        store_each<8>((Item *)plan.out.items + turn.prefix, turn.written,
                      {worker_index(), plan.workers}, [&](unsigned i) { return items[list[i]]; });
    }
};

} // namespace compact_detail
