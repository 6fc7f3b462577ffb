/// @file
/// A batch of numbers that goes from global memory straight to registers.
#pragma once

#include "keep_bits.cuh"

namespace compact_detail {

/// One lane's share of a batch.
template <typename Item>
struct Batch {
    Group<Item> groups[ROUNDS]; ///< Its items.
    unsigned present;           ///< Which places hold one, laid out as keep bits are.
};

/// Starts to load the batch whose first place is item `first`, which lies on a cache line. Places
/// before item 0, or from item `n` on, stay empty. Nothing waits until the items are used.
template <typename Item, typename Index>
__device__ inline Batch<Item> load_batch(const Item *items, Index first, Index n)
{
    constexpr int LENGTH = Group<Item>::LENGTH;
    Batch<Item> batch = {};
    const Item *mine = items + first + lane_index() * LENGTH;
    if (first >= 0 && n - first >= (Index)KeepBits<Item>::BATCH_LENGTH) {
#pragma unroll
        for (unsigned round = 0; round < ROUNDS; round++)
            batch.groups[round] = ((const Group<Item> *)mine)[round * LANES];
        batch.present = ~0U;
    } else if (first < n) {
        int place = (int)lane_index() * LENGTH + (int)min(first, (Index)0);
        unsigned length = (unsigned)min(n - max(first, (Index)0), (Index)INT32_MAX);
#pragma unroll
        for (unsigned round = 0; round < ROUNDS; round++)
#pragma unroll
            for (unsigned i = 0, offset = round * LANES * LENGTH; i < LENGTH; i++, offset++)
                if (place + offset < length) { // A place before item 0 wraps round.
                    batch.groups[round].put(i, mine[offset]);
                    batch.present |= 1U << (8 * round + i);
                }
    }
    return batch;
}

/// This lane's keep bits for a batch.
template <typename Item, typename Choice>
__device__ inline unsigned mark_batch(const Batch<Item> &batch, const Choice &choice)
{
    unsigned bits = 0;
#pragma unroll
    for (unsigned round = 0; round < ROUNDS; round++)
        bits |= choice.mark(batch.groups[round], batch.present >> 8 * round) << 8 * round;
    return bits;
}

} // namespace compact_detail
