/// @file
/// 3-byte items, such as RGB pixels, as numbers. As records they would be moved a byte at a time.
#pragma once

#include "choices.cuh"

namespace compact_detail {

/// An item, at any address.
struct Triple {
    uint8_t bytes[3]; ///< The least significant first.
};

/// Four items in three words.
template <>
struct Group<Triple> {
    static constexpr unsigned LENGTH = 4; ///< Items.
    unsigned words[3];                    ///< Their bytes.

    /// A word whose three low bytes are item i.
    __device__ unsigned word(unsigned i) const
    {
        return i == 0 ? words[0] : __funnelshift_r(words[i - 1], words[i % 3], 32 - 8 * i);
    }

    /// The item at a place known when compiling.
    __device__ Triple operator[](unsigned i) const
    {
        return Triple{{(uint8_t)word(i), (uint8_t)(word(i) >> 8), (uint8_t)(word(i) >> 16)}};
    }
};

/// Tests an item as a 32-bit number, whose top byte the test's mask leaves out.
struct TripleTest {
    NumberTest<uint32_t> test; ///< For the whole item.

    __device__ bool keeps(Triple item) const
    {
        return test.keeps(item.bytes[0] | item.bytes[1] << 8 | item.bytes[2] << 16);
    }

    __device__ unsigned mark(Group<Triple> group, unsigned present) const
    {
        return test.mark({{group.word(0), group.word(1), group.word(2), group.word(3)}}, present);
    }
};

} // namespace compact_detail
