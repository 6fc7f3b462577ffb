/// @file
/// Numbers in registers: loading them, and packing the kept ones into shared memory.
///
/// A ballot for every 32 items is too slow for small ones. Here a lane takes a *group* of
/// consecutive items with one load, the warp's 32 groups make a *round*, and four rounds make a
/// *batch*. A lane's bits for a batch fill one register, a byte for each round, and one warp scan
/// ranks all four rounds.
#pragma once

#include "packed.cuh"

#include <type_traits>

namespace compact_detail {

constexpr unsigned ROUNDS = 4; ///< In a batch.

/// The smallest unsigned integer that has so many bytes.
template <size_t BYTES>
using Unsigned = std::conditional_t<
    BYTES == 1, uint8_t,
    std::conditional_t<BYTES == 2, uint16_t, std::conditional_t<BYTES <= 4, uint32_t, uint64_t>>>;

/// Reads a number. One that is unaligned, as an RGB pixel is, is read a byte at a time.
template <unsigned BYTES, bool ALIGNED = BYTES % 3 != 0>
__device__ inline Unsigned<BYTES> read_number(const void *bytes)
{
    if (ALIGNED)
        return *(const Unsigned<BYTES> *)bytes;
    Unsigned<BYTES> number = 0;
#pragma unroll
    for (unsigned i = 0; i < BYTES; i++)
        number |= (Unsigned<BYTES>)((const uint8_t *)bytes)[i] << 8 * i;
    return number;
}

/// Writes an item to an address in shared memory, and moves that on.
template <unsigned BYTES>
__device__ inline void append(unsigned *address, int step, uint64_t item)
{
    constexpr unsigned PIECE = BYTES & -BYTES; // A third of a triple, or else the whole item.
    auto *to = (Unsigned<PIECE> *)__cvta_shared_to_generic(*address);
#pragma unroll
    for (unsigned i = 0; i < BYTES / PIECE; i++)
        to[i] = (Unsigned<PIECE>)(item >> 8 * PIECE * i);
    *address += step;
}

/// One lane's items in a round: a vector of them, but no more than a byte has bits.
template <unsigned BYTES>
struct Group {
    static constexpr unsigned LENGTH = BYTES == 1 ? 8 : BYTES % 3 == 0 ? 4 : VECTOR_BYTES / BYTES;
    static constexpr unsigned WORDS = LENGTH * BYTES / 4;

    /// Whole registers: the compiler would give each small item its own.
    alignas(4 * (WORDS & -WORDS)) unsigned words[WORDS];

    /// The item at a place known when compiling, in the low bytes. Any others may follow it.
    __device__ auto operator[](unsigned i) const
    {
        unsigned word = i * BYTES / 4;
        unsigned shift = i * BYTES % 4 * 8;
        uint64_t next = shift + 8 * BYTES > 32 ? words[word + 1] : 0;
        return (decltype(Unsigned<BYTES>{} + 0U))((next << 32 | words[word]) >> shift);
    }

    /// Fills such a place, which must hold 0.
    __device__ void put(unsigned i, uint64_t item)
    {
        unsigned word = i * BYTES / 4;
        unsigned shift = i * BYTES % 4 * 8;
        words[word] |= (unsigned)item << shift;
        if (shift + 8 * BYTES > 32)
            words[word + 1] |= (unsigned)(item >> (32 - shift));
    }
};

/// The number of set bits in each byte.
__device__ inline unsigned count_by_byte(unsigned bits)
{
    bits -= bits >> 1 & 0x55555555;
    bits = (bits & 0x33333333) + (bits >> 2 & 0x33333333);
    return (bits + (bits >> 4)) & 0x0f0f0f0f;
}

/// One lane's share of a batch. All 32 lanes call each function.
template <unsigned BYTES>
struct Batch {
    static constexpr unsigned GROUP_LENGTH = Group<BYTES>::LENGTH;
    static constexpr unsigned LENGTH = ROUNDS * LANES * GROUP_LENGTH;
    Group<BYTES> groups[ROUNDS]; ///< Its items.
    unsigned bits; ///< Bit `8 * round + i`: item i of that group is there, and later, is kept.

    /// Where this lane's group of a round starts in the batch.
    __device__ static unsigned place_of(unsigned round)
    {
        return (round * LANES + lane_index()) * GROUP_LENGTH;
    }

    /// Starts to load places that begin on a cache line, or those that have a bit in `wanted`.
    __device__ static Batch load(const void *items, Tile places, unsigned wanted = ~0U)
    {
        Batch batch = {};
        const uint8_t *mine = (const uint8_t *)items + (places.first + place_of(0)) * BYTES;
        if (__builtin_expect(places.first >= 0 && places.length == LENGTH, 1)) {
#pragma unroll
            for (unsigned round = 0; round < ROUNDS; round++)
                if (wanted >> 8 * round & 0xff)
                    batch.groups[round] = ((const Group<BYTES> *)mine)[round * LANES];
            batch.bits = ((1U << GROUP_LENGTH) - 1) * 0x01010101;
        } else if (places.length > 0) {
            Tile present = places.items();
            unsigned first = place_of(0) - (unsigned)(present.first - places.first);
#pragma unroll
            for (unsigned round = 0; round < ROUNDS; round++)
#pragma unroll
                for (unsigned i = 0, at = round * LANES * GROUP_LENGTH; i < GROUP_LENGTH; i++, at++)
                    if (first + at < present.length) { // A place before item 0 wraps round.
                        batch.groups[round].put(i, read_number<BYTES>(mine + at * BYTES));
                        batch.bits |= 1U << (8 * round + i);
                    }
        }
        batch.bits &= wanted;
        return batch;
    }

    /// This lane's bits, if lane i has the marks of the 32 places from 32 * i on.
    __device__ static unsigned spread(unsigned marks)
    {
        unsigned mine = 0;
#pragma unroll
        for (unsigned round = 0; round < ROUNDS; round++) {
            unsigned word = __shfl_sync(EVERY_LANE, marks, (int)(place_of(round) / LANES));
            mine |= (word >> place_of(round) % LANES & 0xff) << 8 * round;
        }
        return mine;
    }

    /// The bits of the items that are there and for which `keeps` is true.
    template <typename Keeps>
    __device__ unsigned bits_where(Keeps keeps) const
    {
        unsigned kept = 0;
#pragma unroll
        for (unsigned round = 0; round < ROUNDS; round++)
#pragma unroll
            for (unsigned i = 0; i < GROUP_LENGTH; i++)
                if (keeps(groups[round][i], bits >> (8 * round + i) & 1))
                    kept |= 1U << (8 * round + i);
        return kept & bits;
    }

    /// Appends the batch to a packed tile at `end`, an address in shared memory, and returns the
    /// new end. The batch starts at place `start` of its tile. A rejected item goes to address
    /// `rejects.first + rejects.step * (its place in bytes - where it would go if it were kept)`.
    template <CompactAction ACTION>
    __device__ unsigned pack(unsigned end, unsigned start, Rejects rejects = {}) const
    {
        constexpr unsigned SIZE = ACTION == COMPACT_WRITE_INDICES ? sizeof(uint16_t) : BYTES;
        // At most 31 * 8 items come before a lane's in a round, so no byte spills into the next.
        unsigned ranks = sum_of_earlier_lanes(count_by_byte(bits));
#pragma unroll
        for (unsigned round = 0; round < ROUNDS; round++) {
            // One dot product picks this round's rank, turns it into bytes and adds it.
            unsigned to = __dp4a(ranks, SIZE << 8 * round, end);
            unsigned first = start + place_of(round);
            asm volatile("" : "+r"(first)); // Or the compiler would compute it for each item.
            unsigned other = rejects.first + rejects.step * (first * SIZE - to);
#pragma unroll
            for (unsigned i = 0; i < GROUP_LENGTH; i++) {
                auto item = ACTION == COMPACT_WRITE_INDICES ? first + i : groups[round][i];
                if (bits & 1U << (8 * round + i))
                    append<SIZE>(&to, SIZE, item);
                if (ACTION == COMPACT_WRITE_ALL && ~bits & 1U << (8 * round + i))
                    append<SIZE>(&other, rejects.step * (int)SIZE, item);
            }
            end = __shfl_sync(EVERY_LANE, to, LANES - 1);
        }
        return end;
    }
};

} // namespace compact_detail
