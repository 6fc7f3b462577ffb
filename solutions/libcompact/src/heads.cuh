/// @file
/// Keeping the *heads* of runs: the items whose key differs from the one before.
#pragma once

#include "choices.cuh"

#include <compact/detail/gather.cuh>
#include <compact/detail/numbers.cuh>

namespace compact_detail {

/// The marker that both movers here have.
struct Heads {
    KeyEquality equality;
    Field field;

    template <typename Key>
    __device__ bool differ(Key before, Key key) const
    {
        Key magnitude = (Key)equality.magnitude;
        bool is_nan = (key & magnitude) > (Key)equality.infinity;
        return is_nan | ((before != key) & (((before | key) & magnitude) != 0));
    }

    __device__ void prefetch(Tile) const {}

    /// For records in global memory.
    __device__ unsigned mark(const CompactPlan &plan, Tile part, const char *items,
                             size_t item_bytes, unsigned *marks) const
    {
        const char *first = (const char *)plan.in.items + field.offset;
        return field.with_reader([&](auto read) {
            auto is_head = [&](const char *key, bool) {
                return (key == first) |
                       differ(read(key == first ? key : key - item_bytes), read(key));
            };
            return mark_each(items + field.offset, item_bytes, part.length, marks, is_head);
        });
    }
};

/// The stages of pipeline.cuh, for the heads of aligned numbers.
template <unsigned BYTES>
struct NumberHeads : NumberMover<BYTES, Heads> {
    using Numbers = NumberMover<BYTES, Heads>;
    using Word = decltype(Group<BYTES>{}[0]);
    static constexpr unsigned GROUP_LENGTH = Group<BYTES>::LENGTH;

    struct Held : Numbers::Held {
        Unsigned<BYTES> before; ///< The item before this worker's part.
    };

    __device__ Held load(const CompactPlan &plan, const Turn &turn) const
    {
        Held held = {Numbers::load(plan, turn), 0};
        Tile part = turn.tile.part(Numbers::start_of(0), 1);
        if (part.first > 0 && part.length > 0)
            held.before = ((const Unsigned<BYTES> *)plan.in.items)[part.first - 1];
        return held;
    }

    /// This lane's bits for a batch. The last lane brings the item before it, and leaves its last.
    __device__ unsigned heads_of(const Batch<BYTES> &batch, Word *carried) const
    {
        unsigned bits = 0;
#pragma unroll
        for (unsigned round = 0; round < ROUNDS; round++) {
            Word last = (Unsigned<BYTES>)batch.groups[round][GROUP_LENGTH - 1];
            Word before = __shfl_sync(EVERY_LANE, lane_index() == LANES - 1 ? *carried : last,
                                      (int)((lane_index() - 1) % LANES));
            *carried = last;
#pragma unroll
            for (unsigned i = 0; i < GROUP_LENGTH; i++) {
                Word item = (Unsigned<BYTES>)batch.groups[round][i];
                if (BYTES == 1 ? before != item : this->marker.differ(before, item))
                    bits |= 1U << (8 * round + i);
                before = item;
            }
        }
        return bits;
    }

    __device__ unsigned mark(const CompactPlan &plan, const Turn &turn, Held *held) const
    {
        if (Numbers::start_of(0) >= turn.tile.length)
            return 0;
        // Item 0 is a head whatever lies before it. The skew leaves it in the first round.
        unsigned item_0 = plan.skew - Numbers::start_of(0) - Batch<BYTES>::place_of(0);
        unsigned forced = turn.tile.index == 0 && item_0 < GROUP_LENGTH ? 1U << item_0 : 0;
        Word carried = held->before;
        unsigned kept = 0;
#pragma unroll
        for (Batch<BYTES> &batch : held->batches) {
            batch.bits &= heads_of(batch, &carried) | forced;
            kept += __popc(batch.bits);
            forced = 0;
        }
        return sum_of_lanes(kept);
    }

    /// The heads' places in their tile follow the items, at the end of the packed slot.
    __device__ static uint16_t *places(const CompactPlan &plan, const Turn &turn)
    {
        return (uint16_t *)(turn.packed() + plan.packed.bytes) - plan.tiles.length;
    }

    __device__ static void pack_places(const CompactPlan &plan, const Turn &turn, const Held &held)
    {
        Numbers::template pack_at<COMPACT_WRITE_INDICES>((char *)places(plan, turn), plan, turn,
                                                         held);
    }
};

/// The same for any other items. A gather has already packed their places.
struct RecordHeads : GatherMover<Heads> {
    __device__ static uint16_t *places(const CompactPlan &, const Turn &turn)
    {
        return (uint16_t *)turn.packed();
    }

    __device__ static void pack_places(const CompactPlan &, const Turn &, Held) {}
};

} // namespace compact_detail
