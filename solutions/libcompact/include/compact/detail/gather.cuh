/// @file
/// Listing a part's marked records, and copying them with neighboring lanes on neighboring bytes.
/// All 32 lanes call each function, with the same arguments.
#pragma once

#include "marks.cuh"

namespace compact_detail {

/// Places in a part, in shared memory.
struct List {
    uint16_t *places; ///< Room for the part's, or for COMPACT_LIST_LENGTH.
    unsigned length;  ///< How many it holds.
    unsigned words;   ///< The words of marks that have been listed, in this list or earlier ones.
};

/// Fills a list with the next marked places of a part of `length` records, as many as surely fit.
/// It ends up empty when none is left. A lane lists one word, so few marks take little time.
__device__ inline void refill(List *list, const unsigned *marks, unsigned length)
{
    __syncwarp(); // The old list has been read.
    for (list->length = 0; list->words * LANES < length; list->words += LANES) {
        unsigned first = (list->words + lane_index()) * LANES;
        unsigned word = first < length ? marks[first / LANES] : 0;
        unsigned end = list->length + warp_inclusive_scan(__popc(word));
        unsigned total = __shfl_sync(ALL_LANES, end, LANES - 1);
        if (total > COMPACT_LIST_LENGTH)
            break;
        while (word != 0)
            list->places[--end] = (uint16_t)(first + take_highest_bit(&word));
        list->length = total;
    }
    __syncwarp(); // Lanes read what others listed.
}

/// Turns a list back to front.
__device__ inline void reverse(List list)
{
#pragma unroll 1
    for (unsigned i = lane_index(); i < list.length / 2; i += LANES) {
        uint16_t place = list.places[i];
        list.places[i] = list.places[list.length - 1 - i];
        list.places[list.length - 1 - i] = place;
    }
    __syncwarp(); // Lanes read what others moved.
}

/// Copies the first `length` listed records, each of `item_units` units, to consecutive places.
template <bool FROM_SHARED, typename Unit>
__device__ inline void gather_units(Unit *to, const Unit *from, List list, unsigned length,
                                    unsigned item_units)
{
    // A lane starts so many loads before it uses the first, to hide their latency.
    constexpr unsigned LOADS_AT_ONCE = FROM_SHARED || sizeof(Unit) > 4 ? 4 : 8;

    // Dividing by multiplying is exact while `units * item_units` is below 2^31.
    unsigned reciprocal = 0x7fffffffU / item_units + 1;
    unsigned units = length * item_units;

    // A few lanes sit out the first turn, so that every later one writes whole sectors.
    unsigned idle_lanes = misalignment(to, 128) / sizeof(Unit) % LANES;
#pragma unroll 1
    for (unsigned start = 0; start < idle_lanes + units; start += LOADS_AT_ONCE * LANES) {
        unsigned first = start + lane_index() - idle_lanes; // Idle lanes wrap round to far past it.
        // Left unset, this would hold its registers from loop to loop.
        Unit loaded[LOADS_AT_ONCE] = {};
#pragma unroll
        for (unsigned k = 0, i = first; k < LOADS_AT_ONCE; k++, i += LANES)
            if (i < units) {
                unsigned item = __umulhi(2 * i, reciprocal);
                loaded[k] = from[i + (list.places[item] - item) * item_units];
            }
#pragma unroll
        for (unsigned k = 0, i = first; k < LOADS_AT_ONCE; k++, i += LANES)
            if (i < units)
                (to + (int)first)[k * LANES] = loaded[k];
    }
}

/// gather_units, in the widest unit that the records' alignment allows.
template <bool FROM_SHARED>
__device__ inline void gather(char *to, const char *from, List list, unsigned length,
                              unsigned item_bytes)
{
    uintptr_t sizes = (uintptr_t)to | (uintptr_t)from | item_bytes;
    if (sizes % 16 == 0)
        gather_units<FROM_SHARED>((uint4 *)to, (const uint4 *)from, list, length, item_bytes / 16);
    else if (sizes % 8 == 0)
        gather_units<FROM_SHARED>((uint2 *)to, (const uint2 *)from, list, length, item_bytes / 8);
    else if (sizes % 4 == 0)
        gather_units<FROM_SHARED>((uint32_t *)to, (const uint32_t *)from, list, length,
                                  item_bytes / 4);
    else if (sizes % 2 == 0)
        gather_units<FROM_SHARED>((uint16_t *)to, (const uint16_t *)from, list, length,
                                  item_bytes / 2);
    else
        gather_units<FROM_SHARED>(to, from, list, length, item_bytes);
}

} // namespace compact_detail
