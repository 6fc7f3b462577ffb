/// @file
/// The select for aligned items of 1, 2, 4 or 8 bytes.
///
/// Warp 0 has no part of the tile: it looks back while the others pack theirs.
///
/// A `Choice` says which items are kept. It has
///
///     bool keeps(Item item);
///     unsigned mark(Group<Item> group, unsigned present); // a bit for each item that is kept
#pragma once

#include "keep_bits.cuh"
#include "loads.cuh"
#include "look_back.cuh"

namespace compact_detail {

/// A warp's part of the input, and the place for it in shared memory.
template <typename Item>
struct NumberPart {
    Part items;       ///< Which items they are.
    Item *shared;     ///< The start of the warp's shared memory.
    unsigned skew;    ///< The first item's place there.
    unsigned batches; ///< The batches that hold items.
};

/// Loads this warp's part of a tile.
template <typename Item>
__device__ inline NumberPart<Item> load_numbers(const CompactPlan &plan, unsigned tile)
{
    constexpr unsigned BATCH_LENGTH = KeepBits<Item>::BATCH_LENGTH;
    NumberPart<Item> part;
    part.items = part_of_tile(plan, tile);
    part.shared = (Item *)shared_memory(plan);
    part.skew = skew_of(plan, part.items);
    part.batches = (part.skew + part.items.length + BATCH_LENGTH - 1) / BATCH_LENGTH;
    load_part(part.shared + part.skew, (const Item *)plan.in.items + part.items.first,
              part.items.length * sizeof(Item));
    return part;
}

/// Asks the choice about each item of a part, once.
template <typename Item, typename Choice>
__device__ inline KeepBits<Item> mark_numbers(const NumberPart<Item> &part, const Choice &choice)
{
    const Group<Item> *groups = (const Group<Item> *)part.shared;
    if (part.items.length == part.batches * KeepBits<Item>::BATCH_LENGTH)
        return mark_groups<Item>(part.batches,
                                 [&](unsigned i) { return choice.mark(groups[i], ALL_PRESENT); });
    return mark_items<Item>(part.skew, part.skew + part.items.length,
                            [&](unsigned i) { return choice.keeps(part.shared[i]); });
}

/// One block for each tile. `Item` is an unsigned integer of the items' size.
template <typename Item, typename Choice>
COMPACT_KERNEL void select_numbers(CompactPlan plan, Choice choice)
{
    __shared__ TileCounts counts;
    if (!read_length(&plan))
        return;
    Ticket ticket = take_ticket(plan);
    NumberPart<Item> part = load_numbers<Item>(plan, ticket.tile);
    KeepBits<Item> bits = mark_numbers(part, choice);
    unsigned kept = count_kept(bits);

    start_look_back(&counts, plan, ticket, kept);
    if (kept > 0)
        pack_part(part.shared, part.batches, bits);
    uint64_t before = finish_look_back(&counts);
    store_part((Item *)plan.out.items + before, part.shared,
               fitting(plan, before, kept) * sizeof(Item));
}

} // namespace compact_detail
