/// @file
/// A part's *marks*: one bit for each record, in shared memory, set if the record is kept.
/// All 32 lanes call each function, with the same arguments.
#pragma once

#include "loads.cuh"

namespace compact_detail {

/// Words of marks that are made or used together, so that their loads overlap.
constexpr unsigned WORDS_AT_ONCE = 4;

/// The records that those stand for.
constexpr unsigned MARKS_STEP = WORDS_AT_ONCE * LANES;

/// The marks of 128 records.
struct alignas(VECTOR_BYTES) MarkWords {
    unsigned words[WORDS_AT_ONCE]; ///< Bit i of word k is for record `32 * k + i`.
};

/// Where this worker keeps its marks.
__device__ inline unsigned *marks_of(const CompactPlan &plan)
{
    return (unsigned *)(shared_memory(plan) + plan.marks_offset);
}

/// Clears the highest bit of a word that is not 0, and returns its number.
__device__ inline unsigned take_highest_bit(unsigned *word)
{
    unsigned bit = 31 - __clz((int)*word);
    *word ^= 1U << bit;
    return bit;
}

/// The bits of a word of marks that stand for one of the `left` records from its start on.
__device__ inline unsigned present_bits(unsigned left)
{
    return left >= LANES ? ~0U : (1U << left) - 1;
}

/// Flips the marks in `flip`, clears those past `length` records, and counts the others.
__device__ inline unsigned trim_marks(unsigned *marks, unsigned length, unsigned flip)
{
    unsigned count = 0;
#pragma unroll 1
    for (unsigned i = lane_index() * LANES; i / MARKS_STEP * MARKS_STEP < length;
         i += LANES * LANES) {
        unsigned word = i < length ? (marks[i / LANES] ^ flip) & present_bits(length - i) : 0;
        marks[i / LANES] = word;
        count += __popc(word);
    }
    return warp_sum(count);
}

/// Marks a part by asking about each of its records, once, and returns how many are kept.
///
/// A `Choice` has `with_test(use)`, which returns `use(keeps)` for a function
/// `bool keeps(const char *item, bool wanted)`. It can so pick one outside the loop over items.
/// An answer that is not wanted is ignored, so a test with no side effects needs no branch.
template <typename Choice, typename Size>
__device__ inline unsigned mark_records(const Choice &choice, unsigned *marks, const CompactPlan &,
                                        Part part, const char *items, Size item_bytes)
{
    choice.with_test([&](auto keeps) {
#pragma unroll 1
        for (unsigned start = 0; start < part.length; start += MARKS_STEP) {
            bool keep[WORDS_AT_ONCE];
#pragma unroll
            for (unsigned k = 0, i = start + lane_index(); k < WORDS_AT_ONCE; k++, i += LANES)
                keep[k] = keeps(items + min(i, part.length - 1) * item_bytes, i < part.length);

            MarkWords made;
#pragma unroll
            for (unsigned k = 0; k < WORDS_AT_ONCE; k++)
                made.words[k] = __ballot_sync(ALL_LANES, keep[k]);
            if (lane_index() == 0)
                *(MarkWords *)(marks + start / LANES) = made;
        }
    });
    __syncwarp(); // Lanes read what lane 0 wrote.
    return trim_marks(marks, part.length, 0);
}

/// Moves the marked records of a part in shared memory to its front, in order. A lane moves one
/// record, a unit at a time: that overwrites the same unit of an earlier one, which has been read.
template <typename Unit>
__device__ inline void pack_units(char *items, const unsigned *marks, unsigned length,
                                  unsigned item_bytes)
{
    char *end = items;
    const char *from = items + lane_index() * item_bytes;
#pragma unroll 1
    for (unsigned start = 0; start < length; start += MARKS_STEP) {
        MarkWords marked = *(const MarkWords *)(marks + start / LANES);
        const char *sources[WORDS_AT_ONCE];
        char *targets[WORDS_AT_ONCE];
#pragma unroll
        for (unsigned k = 0; k < WORDS_AT_ONCE; k++, from += LANES * item_bytes) {
            sources[k] = from;
            targets[k] = end + __popc(marked.words[k] & lanes_below_me()) * item_bytes;
            end += __popc(marked.words[k]) * item_bytes;
        }
#pragma unroll 1
        for (unsigned byte = 0; byte < item_bytes; byte += sizeof(Unit)) {
            unsigned held[WORDS_AT_ONCE];
#pragma unroll
            for (unsigned k = 0; k < WORDS_AT_ONCE; k++)
                held[k] = *(const Unit *)(sources[k] + byte);
            __syncwarp(); // Every lane has read its units before another writes over them.
#pragma unroll
            for (unsigned k = 0; k < WORDS_AT_ONCE; k++)
                if (marked.words[k] & 1U << lane_index())
                    *(Unit *)(targets[k] + byte) = (Unit)held[k];
        }
    }
}

/// pack_units, in the unit that the plan has chosen.
__device__ inline void pack_records(const CompactPlan &plan, char *items, const unsigned *marks,
                                    unsigned length)
{
    unsigned item_bytes = (unsigned)plan.in.item_bytes;
    if (plan.pack_unit == 4)
        pack_units<uint32_t>(items, marks, length, item_bytes);
    else if (plan.pack_unit == 2)
        pack_units<uint16_t>(items, marks, length, item_bytes);
    else
        pack_units<uint8_t>(items, marks, length, item_bytes);
}

} // namespace compact_detail
