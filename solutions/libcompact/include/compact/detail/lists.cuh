/// @file
/// Packing a tile as a list of places, and copying the items of such a list. All 32 lanes call each
/// function, with the same arguments.
#pragma once

#include "marks.cuh"
#include "packed.cuh"

namespace compact_detail {

/// A worker's marked part of a tile.
struct MarkedPart {
    const unsigned *marks; ///< Its own.
    unsigned start;        ///< Its first place in the tile.
    unsigned length;       ///< Its places.
    unsigned before;       ///< What the tile keeps before it.
};

/// Adds a part's kept places, or ALL, to its tile's list. A lane takes a bit of each word.
template <bool ALL, typename Entry>
__device__ inline void list_by_bits(Entry *list, MarkedPart part, Rejects rejects = {})
{
#pragma unroll 1
    for (unsigned first = 0; first < part.length; first += MARKS_STEP) {
        uint4 vector = *(const uint4 *)(part.marks + first / LANES);
        const unsigned words[] = {vector.x, vector.y, vector.z, vector.w};
#pragma unroll
        for (unsigned k = 0, i = first + lane_index(); k < WORDS_AT_ONCE; k++, i += LANES) {
            unsigned rank = part.before + __popc(words[k] & low_bits(lane_index()));
            part.before += __popc(words[k]);
            if (words[k] & 1U << lane_index())
                list[rank] = (Entry)(part.start + i);
            else if (ALL && i < part.length)
                list[rejects.first + rejects.step * (part.start + i - rank)] =
                    (Entry)(part.start + i);
        }
    }
}

/// Clears the highest bit of a word that is not 0, and returns its number.
__device__ inline unsigned take_highest_bit(unsigned *word)
{
    unsigned bit = 31 - __clz((int)*word);
    *word ^= 1U << bit;
    return bit;
}

/// The same for a part that keeps few. A lane visits the set bits of up to 32 words.
template <typename Entry>
__device__ inline void list_by_words(Entry *list, MarkedPart part)
{
    unsigned words = (part.length + LANES - 1) / LANES;
    unsigned run = (words + LANES - 1) / LANES | 1; // An even one would have bank conflicts.
    unsigned first = lane_index() * run;
    unsigned kept = 0;
    unsigned words_with_marks = 0;
#pragma unroll 1
    for (unsigned i = first, bit = 1; i < min(first + run, words); i++, bit *= 2) {
        kept += __popc(part.marks[i]);
        words_with_marks |= part.marks[i] ? bit : 0;
    }
    unsigned end = part.before + sum_of_earlier_lanes(kept) + kept;
    while (words_with_marks != 0) {
        unsigned i = first + take_highest_bit(&words_with_marks);
        for (unsigned word = part.marks[i]; word != 0;)
            list[--end] = (Entry)(part.start + i * LANES + take_highest_bit(&word));
    }
}

/// Listed items of several units each, as if they were consecutive.
template <typename Unit, bool IN_SHARED>
struct Listed {
    const Unit *items;                                  ///< The tile's.
    const uint16_t *list;                               ///< Their places.
    unsigned item_units;                                ///< In each.
    unsigned reciprocal = 0x7fffffffU / item_units + 1; ///< Of that, times 2^31.

    /// Whose unit i is. The product is exact for what shared memory holds, or else 1 too much.
    __device__ unsigned item_of(unsigned i) const
    {
        unsigned item = __umulhi(2 * i, reciprocal);
        return item - (!IN_SHARED && item * item_units > i);
    }

    /// Where unit i lies, if it is one of that item's.
    __device__ const Unit *at(unsigned i, unsigned item) const
    {
        return items + (i + (list[item] - item) * item_units);
    }

    /// Unit i.
    __device__ Unit operator()(unsigned i) const { return *at(i, item_of(i)); }
};

/// Gathers unaligned items of at least 3 bytes from shared memory, assembling aligned words.
__device__ inline void gather_bytes(char *to, Listed<uint8_t, true> from, unsigned bytes, Crew crew)
{
    unsigned head = min(bytes, -past_multiple(to, 4) % 4);
    unsigned words = (bytes - head) / 4;
    unsigned byte = lane_index() < head ? lane_index() : lane_index() + 4 * words;
    if (crew.member == 0 && byte < bytes)
        to[byte] = (char)from(byte);
    store_each<2>((unsigned *)(to + head), words, crew, [&](unsigned word) {
        unsigned i = head + 4 * word;
        unsigned last = from.item_of(i + 3);
        const uint8_t *in_first = from.at(i, from.item_of(i));
        const uint8_t *in_last = from.at(i + 3, last) - 3;
        unsigned value = 0;
#pragma unroll
        for (unsigned k = 0; k < 4; k++)
            value |= (i + k < last * from.item_units ? in_first : in_last)[k] << 8 * k;
        return value;
    });
}

/// Copies `length` listed items to consecutive places, in the widest unit that they allow.
template <bool FROM_SHARED>
__device__ inline void gather(char *to, const char *from, const uint16_t *list, unsigned length,
                              unsigned item_bytes, Crew crew)
{
    auto gather_in = [&](auto unit) {
        using Unit = decltype(unit);
        constexpr unsigned LOADS = (FROM_SHARED ? 4 : 8) / (sizeof unit > 4 ? 2 : 1);
        const Unit *items = (const Unit *)from;
        unsigned item_units = item_bytes / sizeof unit;
        if (!FROM_SHARED && item_units == 1)
            store_each<LOADS * 3 / 2>((Unit *)to, length, crew,
                                      [&](unsigned i) { return items[list[i]]; });
        else
            store_each<LOADS>((Unit *)to, length * item_units, crew,
                              Listed<Unit, FROM_SHARED>{items, list, item_units});
    };
    uintptr_t sizes = (uintptr_t)to | (uintptr_t)from | item_bytes;
    if (sizes % 16 == 0)
        gather_in(uint4{});
    else if (sizes % 8 == 0)
        gather_in(uint2{});
    else if (sizes % 4 == 0)
        gather_in(uint32_t{});
    else if (FROM_SHARED && item_bytes >= 3)
        gather_bytes(to, {(const uint8_t *)from, list, item_bytes}, length * item_bytes, crew);
    else if (!FROM_SHARED && sizes % 2 == 0)
        gather_in(uint16_t{});
    else
        gather_in(uint8_t{});
}

} // namespace compact_detail
