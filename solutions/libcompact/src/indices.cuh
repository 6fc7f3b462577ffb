/// @file
/// The indices of the kept among aligned items of 1, 2, 4 or 8 bytes.
///
/// Once a part is marked its items are not needed. Their shared memory then holds the list of one
/// batch's kept places at a time, from which neighbouring lanes write neighbouring indices.
#pragma once

#include <compact/detail/numbers.cuh>

namespace compact_detail {

/// Lists the places, in their batch, of its kept items. Returns how many there are.
template <typename Item>
__device__ inline unsigned list_batch(uint16_t *list, unsigned bits)
{
    constexpr unsigned LENGTH = Group<Item>::LENGTH;
    unsigned ranks = warp_exclusive_scan(count_by_byte(bits));
    unsigned kept = 0;
#pragma unroll
    for (unsigned round = 0; round < ROUNDS; round++) {
        kept += ranks >> 8 * round & 0xff;
#pragma unroll
        for (unsigned i = 0; i < LENGTH; i++)
            if (bits & 1U << (8 * round + i))
                list[kept++] = (uint16_t)(group_index(0, round) * LENGTH + i);
        kept = __shfl_sync(ALL_LANES, kept, LANES - 1);
    }
    return kept;
}

/// One block for each tile. `Item` and `Choice` are as for select_numbers.
template <typename Item, typename Choice>
COMPACT_KERNEL void index_numbers(CompactPlan plan, Choice choice)
{
    __shared__ TileCounts counts;
    Ticket ticket = take_ticket(plan);
    NumberPart<Item> part = load_numbers<Item>(plan, ticket.tile);
    KeepBits<Item> bits = mark_numbers(part, choice);
    start_look_back(&counts, plan, ticket, count_kept(bits));
    uint64_t before = finish_look_back(&counts);

    uint16_t *list = (uint16_t *)part.shared;
    uint64_t first = part.items.first - part.skew;
#pragma unroll 1
    for (unsigned batch = 0; batch < part.batches; batch++, first += bits.BATCH_LENGTH) {
        unsigned kept = list_batch<Item>(list, bits_of(bits, batch));
        __syncwarp(); // Lanes read what others listed.
        unsigned length = fitting(plan, before, kept);
        for (unsigned i = lane_index(); i < length; i += LANES)
            ((uint64_t *)plan.out.items)[before + i] = first + list[i];
        __syncwarp(); // The list is read before the next is written.
        before += kept;
    }
}

} // namespace compact_detail
