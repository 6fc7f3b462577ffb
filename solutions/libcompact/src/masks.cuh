/// @file
/// Flags and bit masks, which choose items without reading them. A lane turns either into a whole
/// word of marks by itself, at any alignment, and reads nothing outside the caller's array.
#pragma once

#include "choices.cuh"

#include <compact/detail/marks.cuh>

namespace compact_detail {

/// The top bit of each byte that is not 0.
__device__ inline unsigned nonzero_bytes(unsigned word)
{
    return (((word & 0x7f7f7f7f) + 0x7f7f7f7f) | word) & 0x80808080;
}

/// A bit for each of eight flags, times 128.
__device__ inline unsigned weigh_flags(unsigned first, unsigned second)
{
    unsigned sum = add_top_bits<uint8_t>(0, nonzero_bytes(first), 0);
    return add_top_bits<uint8_t>(sum, nonzero_bytes(second), 1);
}

/// A bit for each of 16 flags.
__device__ inline unsigned flag_bits(uint4 flags)
{
    unsigned low = weigh_flags(flags.x, flags.y);
    unsigned high = weigh_flags(flags.z, flags.w);
    return low / 128 + high * 2;
}

/// Keeps the items whose flag is not 0, or whose bit is set.
struct Mask {
    const uint8_t *bytes;
    bool packed;        ///< They hold a bit for each item, and not a flag.
    unsigned first_bit; ///< Packed: item 0's, from 0 to 7.
    unsigned flip;      ///< Packed: all ones to invert the mask.

    /// The marks of the 32 items from `first` on. Those past item `n` may be anything.
    __device__ unsigned word(uint64_t first, uint64_t n) const
    {
        return packed ? word_of_bits(first + first_bit, n + first_bit) : word_of_flags(first, n);
    }

    __device__ unsigned word_of_bits(uint64_t first, uint64_t end) const
    {
        uint64_t bits = 0;
#pragma unroll
        for (unsigned i = 0; i < 5; i++)
            if (first / 8 * 8 + 8 * i < end)
                bits |= (uint64_t)bytes[first / 8 + i] << 8 * i;
        return (unsigned)(bits >> first % 8) ^ flip;
    }

    __device__ unsigned word_of_flags(uint64_t first, uint64_t n) const
    {
        unsigned skew = misalignment(bytes + first, VECTOR_BYTES);
        if (first >= skew && first + LANES + -skew % VECTOR_BYTES <= n) {
            const uint4 *vectors = (const uint4 *)(bytes + first - skew);
            uint4 last = skew ? vectors[2] : uint4{};
            unsigned low = flag_bits(vectors[0]) | flag_bits(vectors[1]) << 16;
            return __funnelshift_r(low, flag_bits(last), skew);
        }
        unsigned bits = 0; // At either end of the array, aligned vectors would reach outside it.
        for (unsigned i = 0; i < min(n - first, (uint64_t)LANES); i++)
            bits |= (unsigned)(bytes[first + i] != 0) << i;
        return bits;
    }
};

/// Writes the marks of `places` places, of which a part's items take those from `skew` on. Returns
/// how many items are kept.
__device__ inline unsigned read_marks(const Mask &mask, unsigned *marks, const CompactPlan &plan,
                                      Part part, unsigned skew, unsigned places)
{
    unsigned kept = 0;
#pragma unroll 1
    for (unsigned place = lane_index() * LANES; place < places; place += LANES * LANES) {
        unsigned item = max(place, skew) - skew;
        unsigned gap = item + skew - place;
        unsigned word = 0;
        if (item < part.length && gap < LANES)
            word = (mask.word(part.first + item, plan.in.length) & present_bits(part.length - item))
                   << gap;
        marks[place / LANES] = word;
        kept += __popc(word);
    }
    return warp_sum(kept);
}

/// Marks a part of records by a mask.
template <typename Size>
__device__ inline unsigned mark_records(const Mask &mask, unsigned *marks, const CompactPlan &plan,
                                        Part part, const char *, Size)
{
    return read_marks(mask, marks, plan, part, 0,
                      (part.length + MARKS_STEP - 1) / MARKS_STEP * MARKS_STEP);
}

} // namespace compact_detail
