/// @file
/// The partition for aligned items of 1, 2, 4 or 8 bytes.
///
/// It runs as select_numbers does, but a part cannot be rearranged in place as a whole. Each batch
/// is, through registers: the kept items to its front, and the others from its back.
#pragma once

#include <compact/detail/numbers.cuh>

namespace compact_detail {

/// Rearranges one batch, with every place taken to hold an item.
template <typename Item>
__device__ inline void split_batch(Item *batch, unsigned bits)
{
    constexpr unsigned LENGTH = Group<Item>::LENGTH;
    Group<Item> groups[ROUNDS];
#pragma unroll
    for (unsigned round = 0; round < ROUNDS; round++)
        groups[round] = ((const Group<Item> *)batch)[group_index(0, round)];
    __syncwarp(); // Every lane has read its groups before another writes over them.

    unsigned ranks = warp_exclusive_scan(count_by_byte(bits));
    unsigned kept = 0;
#pragma unroll
    for (unsigned round = 0; round < ROUNDS; round++) {
        kept += ranks >> 8 * round & 0xff;
        // An item with `kept` kept items before it, if rejected itself, goes to `mirror + kept`.
        unsigned mirror = KeepBits<Item>::BATCH_LENGTH - 1 - group_index(0, round) * LENGTH;
#pragma unroll
        for (unsigned i = 0; i < LENGTH; i++) {
            bool keep = bits & 1U << (8 * round + i);
            batch[keep ? kept : mirror - i + kept] = groups[round][i];
            kept += keep;
        }
        kept = __shfl_sync(ALL_LANES, kept, LANES - 1);
    }
}

/// Stores the two halves of a split batch, and returns how many items it kept.
template <typename Item>
__device__ inline unsigned store_batch(const CompactPlan &plan, const NumberPart<Item> &part,
                                       unsigned batch, unsigned bits, uint64_t kept_before)
{
    // Empty places counted as rejected: those before the items are now last, and the others first.
    constexpr unsigned LENGTH = KeepBits<Item>::BATCH_LENGTH;
    unsigned start = batch * LENGTH;
    unsigned first = max(start, part.skew);
    unsigned end = min(start + LENGTH, part.skew + part.items.length);
    unsigned kept = warp_sum(__popc(bits));
    unsigned rejected = end - first - kept;
    uint64_t rejected_before = part.items.first + (first - part.skew) - kept_before;

    Item *out = (Item *)plan.out.items;
    const Item *items = part.shared + start;
    store_part(out + kept_before, items, kept * sizeof(Item));
    store_part(out + (plan.in.length - rejected_before - rejected),
               items + (LENGTH - (first - start) - rejected), rejected * sizeof(Item));
    return kept;
}

/// One block for each tile. `Item` and `Choice` are as for select_numbers.
template <typename Item, typename Choice>
COMPACT_KERNEL void partition_numbers(CompactPlan plan, Choice choice)
{
    __shared__ TileCounts counts;
    Ticket ticket = take_ticket(plan);
    NumberPart<Item> part = load_numbers<Item>(plan, ticket.tile);
    KeepBits<Item> bits = mark_numbers(part, choice);

    start_look_back(&counts, plan, ticket, count_kept(bits));
#pragma unroll 1
    for (unsigned batch = 0; batch < part.batches; batch++)
        split_batch(part.shared + batch * bits.BATCH_LENGTH, bits_of(bits, batch));

    uint64_t before = finish_look_back(&counts);
#pragma unroll 1
    for (unsigned batch = 0; batch < part.batches; batch++)
        before += store_batch(plan, part, batch, bits_of(bits, batch), before);
}

} // namespace compact_detail
