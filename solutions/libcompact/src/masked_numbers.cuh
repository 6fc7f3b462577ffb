/// @file
/// The select by flags or a bit mask, for aligned items of 1, 2, 4 or 8 bytes.
///
/// A mask gives the count before any item is read, so a part can be longer than a worker's shared
/// memory. That matters when few are kept: a tile's time is then mostly latency, whatever its
/// length. A worker that keeps few loads just those. Any other packs its part a *chunk* at a time.
#pragma once

#include "masks.cuh"

#include <compact/detail/keep_bits.cuh>
#include <compact/detail/look_back.cuh>

namespace compact_detail {

/// With more than one item kept in so many, it is faster to load whole groups.
constexpr unsigned SPARSE = 32;

/// A worker's part. Its items take the places from `first` to `end`; place 0 is on a cache line.
template <typename Item>
struct MaskedPart {
    const Item *places;  ///< In the input.
    unsigned first, end; ///< Only the input's first part has empty places at its start.
    Item *shared;        ///< Room for one chunk.
    unsigned *marks;     ///< Of all its places, up to the end of a batch.
};

/// Loads every kept item straight to its packed place. A lane takes a word of marks.
template <typename Item>
__device__ inline void load_sparse(const MaskedPart<Item> &part)
{
    unsigned loaded = 0;
#pragma unroll 1
    for (unsigned start = 0; start < part.end; start += LANES * LANES) {
        unsigned first = start + lane_index() * LANES;
        unsigned word = first < part.end ? part.marks[first / LANES] : 0;
        unsigned end = loaded + warp_inclusive_scan(__popc(word));
        loaded = __shfl_sync(ALL_LANES, end, LANES - 1);
        while (word != 0)
            async_load_start(part.shared + --end, part.places + first + take_highest_bit(&word));
    }
    async_load_wait();
}

/// Loads only the groups of a chunk that hold a kept item, each by the lane that will pack it.
template <typename Item>
__device__ inline void load_kept_groups(Item *shared, const Item *global,
                                        const KeepBits<Item> &bits)
{
#pragma unroll
    for (unsigned batch = 0; batch < bits.BATCHES; batch++)
#pragma unroll
        for (unsigned round = 0; round < ROUNDS; round++)
            if (bits.of_batch[batch] >> 8 * round & 0xff)
                async_load_start((Group<Item> *)shared + group_index(batch, round),
                                 (const Group<Item> *)global + group_index(batch, round));
    async_load_wait();
}

/// Loads at least the kept items of a chunk that starts at a place, and returns its bits.
template <typename Item>
__device__ inline KeepBits<Item> load_chunk(const MaskedPart<Item> &part, unsigned start,
                                            unsigned batches)
{
    constexpr unsigned LENGTH = Group<Item>::LENGTH;
    unsigned first = max(start, part.first);
    unsigned end = min(start + batches * KeepBits<Item>::BATCH_LENGTH, part.end);
    const uint8_t *marks = (const uint8_t *)part.marks + start / 8;
    KeepBits<Item> bits = mark_groups<Item>(batches, [&](unsigned group) {
        return marks[group * LENGTH / 8] >> (group * LENGTH % 8) & ((1U << LENGTH) - 1);
    });

    if (first % LENGTH == 0 && end % LENGTH == 0)
        load_kept_groups(part.shared, part.places + start, bits);
    else // A group at one end of the input reaches outside it.
        load_part<load_vectors>(part.shared + (first - start), part.places + first,
                                (end - first) * sizeof(Item));
    return bits;
}

/// One block for each tile. `Item` is an unsigned integer of the items' size. A block has
/// at most 12 warps, so three are resident even with more registers than COMPACT_KERNEL allows.
template <typename Item>
__global__ __maxnreg__(56) void select_masked_numbers(CompactPlan plan, Mask mask)
{
    constexpr unsigned BATCH_LENGTH = KeepBits<Item>::BATCH_LENGTH;
    __shared__ TileCounts counts;
    if (!read_length(&plan))
        return;
    Ticket ticket = take_ticket(plan);
    Part items = part_of_tile(plan, ticket.tile);
    unsigned skew = skew_of(plan, items);
    MaskedPart<Item> part = {(const Item *)plan.in.items + items.first - skew, skew,
                             skew + items.length, (Item *)shared_memory(plan), marks_of(plan)};
    unsigned places = (part.end + BATCH_LENGTH - 1) / BATCH_LENGTH * BATCH_LENGTH;
    unsigned kept = read_marks(mask, part.marks, plan, items, skew, places);
    __syncwarp(); // Lanes read what others marked.

    // cp.async moves no less than 4 bytes.
    bool sparse = kept <= (sizeof(Item) >= 4 ? places / SPARSE : 0);
    unsigned chunk_length = plan.marks_offset / sizeof(Item);

    // In place, a published count lets later tiles overwrite the input, so the load comes first.
    // A part is then one chunk.
    if (!plan.in_place)
        start_look_back(&counts, plan, ticket, kept);
    uint64_t before = 0;
    for (unsigned start = 0; start == 0 || kept > 0; start += chunk_length) {
        unsigned batches = min(places - start, chunk_length) / BATCH_LENGTH;
        KeepBits<Item> bits = {};
        if (!sparse)
            bits = load_chunk(part, start, batches);
        else if constexpr (sizeof(Item) >= 4)
            load_sparse(part);
        if (plan.in_place)
            start_look_back(&counts, plan, ticket, kept);

        unsigned packed = kept;
        if (!sparse) {
            pack_part(part.shared, batches, bits);
            packed = count_kept(bits);
        }
        if (start == 0)
            before = finish_look_back(&counts);
        __syncwarp(); // Lanes store what others packed,
        store_part((Item *)plan.out.items + before, part.shared,
                   fitting(plan, before, packed) * sizeof(Item));
        __syncwarp(); // before the next chunk takes its place.
        before += packed;
        kept -= packed;
    }
}

} // namespace compact_detail
