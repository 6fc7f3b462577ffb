/// @file
/// The marker for flags and bit masks, which choose items without reading them. Either may have any
/// alignment, and nothing outside the caller's array is read.
#pragma once

#include "choices.cuh"

namespace compact_detail {

/// The top bit of each byte that is not 0.
__device__ inline unsigned nonzero_bytes(unsigned word)
{
    return (((word & 0x7f7f7f7f) + 0x7f7f7f7f) | word) & 0x80808080;
}

/// A bit for each of 16 flags.
__device__ inline unsigned flag_bits(uint4 flags)
{
    auto of_eight = [](unsigned first, unsigned second) {
        unsigned sum = add_top_bits<uint8_t>(0, nonzero_bytes(first), 0);
        return add_top_bits<uint8_t>(sum, nonzero_bytes(second), 1);
    };
    return of_eight(flags.x, flags.y) / 128 + of_eight(flags.z, flags.w) * 2;
}

/// Keeps the items whose flag is not 0, or whose bit is set.
struct Mask {
    const uint8_t *bytes;
    bool packed;       ///< They hold a bit for each item, and not a flag.
    uint8_t first_bit; ///< Packed: item 0's, from 0 to 7.
    unsigned flip;     ///< Packed: all ones to invert the mask.

    /// The marks of the 32 items from `first` on. Those outside items 0 to `n` may be anything.
    __device__ unsigned word_of_bits(int64_t first, uint64_t n) const
    {
        int64_t byte = (first + first_bit) >> 3;
        uint64_t bits = 0;
#pragma unroll
        for (unsigned i = 0; i < 5; i++)
            if ((uint64_t)(byte + i) < (n + first_bit + 7) / 8)
                bits |= (uint64_t)bytes[byte + i] << 8 * i;
        return (unsigned)(bits >> ((first + first_bit) & 7)) ^ flip;
    }

    __device__ unsigned word_of_flags(int64_t first, uint64_t n) const
    {
        unsigned skew = past_multiple(bytes + first, VECTOR_BYTES);
        if (first >= skew && (uint64_t)first + LANES + -skew % VECTOR_BYTES <= n) {
            const uint4 *vectors = (const uint4 *)(bytes + first - skew);
            uint4 last = skew ? vectors[2] : uint4{};
            unsigned low = flag_bits(vectors[0]) | flag_bits(vectors[1]) << 16;
            return __funnelshift_r(low, flag_bits(last), skew);
        }
        unsigned bits = 0; // At either end of the array, aligned vectors would reach outside it.
#pragma unroll 16
        for (unsigned i = 0; i < LANES; i++)
            bits |= (unsigned)((uint64_t)(first + i) < n && bytes[first + i] != 0) << i;
        return bits;
    }

    __device__ unsigned word(const CompactPlan &plan, int64_t first) const
    {
        return packed ? word_of_bits(first, plan.in.length) : word_of_flags(first, plan.in.length);
    }

    __device__ void prefetch(Tile items) const
    {
        unsigned shift = packed ? 3 : 0;
        prefetch_run(bytes + (items.first >> shift), items.length >> shift);
    }

    template <unsigned BYTES>
    __device__ unsigned mark(const CompactPlan &plan, Tile places, const Batch<BYTES> &batch) const
    {
        unsigned start = lane_index() * LANES;
        return batch.bits &
               batch.spread(start < places.length ? word(plan, places.first + start) : 0);
    }

    /// Marks whole vectors of the mask, and returns how many items this lane has kept.
    template <typename Marks, unsigned LOADS>
    __device__ unsigned mark_vectors(const uint4 *vectors, unsigned length, unsigned *marks) const
    {
        unsigned count = length / (8 * sizeof(Marks));
        unsigned kept = 0;
#pragma unroll 1
        for (unsigned first = lane_index(); first < count; first += LOADS * LANES) {
            uint4 loaded[LOADS] = {};
#pragma unroll
            for (unsigned k = 0, i = first; k < LOADS; k++, i += LANES)
                if (i < count)
                    loaded[k] = vectors[i];
#pragma unroll
            for (unsigned k = 0, i = first; k < LOADS && i < count; k++, i += LANES) {
                uint4 v = loaded[k];
                if constexpr (sizeof(Marks) == VECTOR_BYTES) {
                    ((Marks *)marks)[i] = v = {v.x ^ flip, v.y ^ flip, v.z ^ flip, v.w ^ flip};
                    kept += __popc(v.x) + __popc(v.y) + __popc(v.z) + __popc(v.w);
                } else {
                    kept += __popc(((Marks *)marks)[i] = (Marks)flag_bits(v));
                }
            }
        }
        return kept;
    }

    /// A long tile's parts start on the mask's vectors. What is left is marked a word at a time.
    __device__ unsigned mark(const CompactPlan &plan, Tile part, const char *, size_t,
                             unsigned *marks) const
    {
        int64_t first = part.first + first_bit;
        const uint4 *vectors = (const uint4 *)(bytes + (packed ? first >> 3 : first));
        bool aligned = (!packed || first % 8 == 0) && past_multiple(vectors, VECTOR_BYTES) == 0;
        unsigned whole = aligned && part.first >= 0 ? part.length / MARKS_STEP * MARKS_STEP : 0;
        unsigned kept = packed ? mark_vectors<uint4, 2>(vectors, whole, marks)
                               : mark_vectors<uint16_t, 8>(vectors, whole, marks);
        unsigned end = (part.length + MARKS_STEP - 1) / MARKS_STEP * MARKS_STEP;
#pragma unroll 1
        for (unsigned start = whole + lane_index() * LANES; start < end; start += LANES * LANES) {
            Tile places = part.part(start, LANES);
            unsigned empty = places.length - places.items().length;
            unsigned present = low_bits(places.length) & ~low_bits(empty);
            kept += __popc(marks[start / LANES] = present ? word(plan, places.first) & present : 0);
        }
        return sum_of_lanes(kept);
    }
};

} // namespace compact_detail
