/// @file
/// Marking a part's kept items with one bit each, and then packing them to its front.
///
/// A ballot for every 32 items is too slow for small ones. Here a lane takes a *group* of
/// consecutive items with one load, the warp's 32 groups make a *round*, and four rounds make a
/// *batch*. A lane's bits for a batch fill one register, a byte for each round, and one warp scan
/// ranks all four rounds.
#pragma once

#include "blocks.cuh"

namespace compact_detail {

constexpr unsigned ROUNDS = 4;         ///< In a batch.
constexpr unsigned ALL_PRESENT = 0xff; ///< Says that a group has an item in every place.

/// One lane's items in a round: a vector of them, but no more than a byte has bits.
template <typename Item>
struct alignas(sizeof(Item) == 1 ? 8 : VECTOR_BYTES) Group {
    static constexpr unsigned LENGTH = sizeof(Item) == 1 ? 8 : VECTOR_BYTES / sizeof(Item);
    static constexpr unsigned WORDS = LENGTH * sizeof(Item) / 4;
    unsigned words[WORDS]; ///< Whole registers: the compiler would give each small item its own.

    /// The item at a place known when compiling.
    __device__ Item operator[](unsigned i) const
    {
        if constexpr (sizeof(Item) == 8)
            return (Item)words[2 * i + 1] << 32 | words[2 * i];
        else
            return (Item)(words[i * sizeof(Item) / 4] >> (i * sizeof(Item) % 4 * 8));
    }

    /// Fills such a place, which must hold 0.
    __device__ void put(unsigned i, Item item)
    {
        words[i * sizeof(Item) / 4] |= (unsigned)item << (i * sizeof(Item) % 4 * 8);
        if constexpr (sizeof(Item) == 8)
            words[2 * i + 1] = (unsigned)(item >> 32);
    }
};

/// One lane's bits for a whole part. Loops over them are unrolled, to keep them in registers.
template <typename Item>
struct KeepBits {
    static constexpr unsigned BATCH_LENGTH = ROUNDS * LANES * Group<Item>::LENGTH;
    static constexpr unsigned BATCHES = COMPACT_MAX_PART_BYTES / sizeof(Item) / BATCH_LENGTH;
    unsigned of_batch[BATCHES]; ///< Bit `8 * round + i` is for item i of the lane's group.
};

/// The bits of a batch chosen at run time. Indexing would move the array out of registers.
template <typename Item>
__device__ inline unsigned bits_of(const KeepBits<Item> &bits, unsigned batch)
{
    unsigned chosen = 0;
#pragma unroll
    for (unsigned i = 0; i < bits.BATCHES; i++)
        chosen |= i == batch ? bits.of_batch[i] : 0;
    return chosen;
}

/// The number of this lane's group in its part.
__device__ inline unsigned group_index(unsigned batch, unsigned round)
{
    return (batch * ROUNDS + round) * LANES + lane_index();
}

/// A group's bits, from asking a choice about each item that has a bit in `present`.
template <typename Item, typename Choice>
__device__ inline unsigned mark_each(Group<Item> group, unsigned present, const Choice &choice)
{
    unsigned bits = 0;
#pragma unroll
    for (unsigned i = 0; i < group.LENGTH; i++)
        if (present >> i & 1 && choice.keeps(group[i]))
            bits |= 1U << i;
    return bits;
}

/// Collects the bits of the first `batches` batches. `mark` gives those of the group it is named.
template <typename Item, typename Mark>
__device__ inline KeepBits<Item> mark_groups(unsigned batches, Mark mark)
{
    KeepBits<Item> bits = {};
#pragma unroll
    for (unsigned batch = 0; batch < bits.BATCHES; batch++)
        if (batch < batches)
#pragma unroll
            for (unsigned round = 0; round < ROUNDS; round++)
                bits.of_batch[batch] += mark(group_index(batch, round)) << 8 * round;
    return bits;
}

/// The slow way, for a part that has items only in places `first` to `end`: asks `keeps` about
/// each of those places.
template <typename Item, typename Keeps>
__device__ inline KeepBits<Item> mark_items(unsigned first, unsigned end, Keeps keeps)
{
    constexpr unsigned LENGTH = Group<Item>::LENGTH;
    KeepBits<Item> bits = {};
#pragma unroll
    for (unsigned batch = 0; batch < bits.BATCHES; batch++)
        if (batch * bits.BATCH_LENGTH < end)
#pragma unroll 1
            for (unsigned round = 0; round < ROUNDS; round++)
#pragma unroll
                for (unsigned i = 0; i < LENGTH; i++) {
                    unsigned place = group_index(batch, round) * LENGTH + i;
                    if (first <= place && place < end && keeps(place))
                        bits.of_batch[batch] |= 1U << (8 * round + i);
                }
    return bits;
}

/// How many items the warp keeps.
template <typename Item>
__device__ inline unsigned count_kept(const KeepBits<Item> &bits)
{
    unsigned count = 0;
#pragma unroll
    for (unsigned batch = 0; batch < bits.BATCHES; batch++)
        count += __popc(bits.of_batch[batch]);
    return warp_sum(count);
}

/// The number of set bits in each byte.
__device__ inline unsigned count_by_byte(unsigned bits)
{
    bits -= bits >> 1 & 0x55555555;
    bits = (bits & 0x33333333) + (bits >> 2 & 0x33333333);
    return (bits + (bits >> 4)) & 0x0f0f0f0f;
}

/// Appends a batch's kept items at `end`, an address in shared memory, and returns the new end.
/// `group_in(round)` gives this lane's items.
template <typename Item, typename GroupIn>
__device__ inline unsigned pack_batch(unsigned end, unsigned bits, GroupIn group_in)
{
    // At most 31 * 8 items come before a lane's in a round, so no byte spills into the next.
    unsigned ranks = warp_exclusive_scan(count_by_byte(bits));
#pragma unroll
    for (unsigned round = 0; round < ROUNDS; round++) {
        Group<Item> group = group_in(round);

        // The dot product picks this round's rank, turns it into bytes and adds it, in one step.
        unsigned to = __dp4a(ranks, (unsigned)sizeof(Item) << 8 * round, end);
#pragma unroll
        for (unsigned i = 0; i < group.LENGTH; i++)
            if (bits & 1U << (8 * round + i)) {
                *(Item *)__cvta_shared_to_generic(to) = group[i];
                to += sizeof(Item);
            }
        end = __shfl_sync(ALL_LANES, to, LANES - 1);
    }
    return end;
}

/// Moves the kept items of a part in shared memory to its front, in order.
template <typename Item>
__device__ inline void pack_part(Item *part, unsigned batches, const KeepBits<Item> &bits)
{
    unsigned end = shared_address(part);
#pragma unroll
    for (unsigned batch = 0; batch < bits.BATCHES; batch++)
        if (batch < batches)
            end = pack_batch<Item>(end, bits.of_batch[batch], [&](unsigned round) {
                Group<Item> group = ((const Group<Item> *)part)[group_index(batch, round)];
                __syncwarp(); // Every lane has read its group before another writes over it.
                return group;
            });
}

} // namespace compact_detail
