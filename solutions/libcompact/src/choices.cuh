/// @file
/// How the C interface tells the kernels which items pass a test.
#pragma once

#include "key_test.h"

#include <compact/detail/keep_bits.cuh>

namespace compact_detail {

/// The top bit of an unsigned integer.
template <typename Key>
constexpr Key TOP_BIT = Key{1} << (8 * sizeof(Key) - 1);

/// A 1 in each small key of a 32-bit word. A multiple of it holds the same number in each.
template <typename Key>
constexpr unsigned EACH_KEY = 0xffffffffU / (Key)~0U;

/// A KeyTest in words of 32 or 64 bits. A smaller key is compared as a 32-bit word too.
template <typename Word>
struct WordTest {
    Word bits;                     ///< The mask and the top bit.
    Word clear_first, clear_count; ///< One range of those.
    Word set_first, set_count;     ///< The other, which includes the top bit.
    bool invert;                   ///< Whether keys in them fail.

    __host__ __device__ WordTest(const KeyTest &test)
        : bits(test.top | test.mask), clear_first(test.clear.first), clear_count(test.clear.count),
          set_first(test.top + test.set.first), set_count(test.set.count), invert(test.invert)
    {
    }

    __device__ bool in_ranges(Word key) const
    {
        bool in_clear = (key & bits) - clear_first < clear_count;
        bool in_set = (key & bits) - set_first < set_count;
        return in_clear | in_set;
    }

    __device__ bool passes(Word key) const { return in_ranges(key) != invert; }
};

/// The test for keys of a type.
template <typename Key>
using TestOf = WordTest<decltype(Key{} + 0U)>;

/// All ones in each small key whose top bit is set, and zeros in the others.
template <typename Key>
__device__ inline unsigned spread_top_bits(unsigned keys)
{
    unsigned spread; // A selector of 8 + n stands for eight copies of byte n's top bit.
    asm("prmt.b32 %0, %1, 0, %2;"
        : "=r"(spread)
        : "r"(keys), "n"(sizeof(Key) == 1 ? 0xba98 : 0xbb99));
    return spread;
}

/// Sets the top bit of each small key whose magnitude has reached the limit for its top bit:
/// adding what a limit lacks of the top bit carries into it, and never beyond.
template <typename Key>
__device__ inline unsigned reached(unsigned magnitudes, unsigned tops, unsigned clear, unsigned set)
{
    unsigned if_clear = (TOP_BIT<Key> - clear) * EACH_KEY<Key>;
    unsigned if_set = (TOP_BIT<Key> - set) * EACH_KEY<Key>;
    return magnitudes + ((tops & if_set) | (~tops & if_clear));
}

/// Tests the two or four small keys of a word at once. Leaves the top bits of those in range.
template <typename Key>
__device__ inline unsigned in_range(const TestOf<Key> &test, unsigned keys)
{
    unsigned tops = spread_top_bits<Key>(keys);
    unsigned magnitudes = keys & (test.bits - TOP_BIT<Key>)*EACH_KEY<Key>;
    unsigned set_first = test.set_first - TOP_BIT<Key>;
    unsigned from_first = reached<Key>(magnitudes, tops, test.clear_first, set_first);
    unsigned from_end = reached<Key>(magnitudes, tops, test.clear_first + test.clear_count,
                                     set_first + test.set_count);
    return from_first & ~from_end & TOP_BIT<Key> * EACH_KEY<Key>;
}

/// Gathers top bits into a group's keep bits, times 128: a dot product weighs each by its place.
template <typename Key>
__device__ inline unsigned add_top_bits(unsigned sum, unsigned top_bits, unsigned word)
{
    unsigned weights = sizeof(Key) == 1 ? 0x08040201U << 4 * word : 0x02000100U << 2 * word;
    return __dp4a(top_bits, weights, sum);
}

/// Keeps the numbers that pass a test.
template <typename Item>
struct NumberTest {
    TestOf<Item> test;

    __device__ bool keeps(Item item) const { return test.passes(item); }

    __device__ unsigned mark(Group<Item> group, unsigned present) const
    {
        unsigned bits = 0;
        if constexpr (sizeof(Item) >= 4) {
#pragma unroll
            for (unsigned i = 0; i < group.LENGTH; i++)
                if (test.in_ranges(group[i]))
                    bits |= 1U << i;
        } else {
#pragma unroll
            for (unsigned word = 0; word < group.WORDS; word++)
                bits = add_top_bits<Item>(bits, in_range<Item>(test, group.words[word]), word);
            bits /= 128;
        }
        return (bits ^ (test.invert ? ~0U : 0)) & present & ((1U << group.LENGTH) - 1);
    }
};

/// Reads a key at any address.
template <typename Key>
__device__ inline Key load_unaligned(const char *bytes)
{
    Key key = 0;
#pragma unroll
    for (unsigned i = 0; i < sizeof key; i++)
        key |= (Key)(uint8_t)bytes[i] << 8 * i;
    return key;
}

/// Keeps the records whose field passes a test.
struct FieldTest {
    KeyTest test;
    size_t offset;
    bool aligned; ///< Every record's field is at a multiple of its size.

    template <typename Use>
    __device__ auto with_test(Use use) const
    {
        switch (test.key_bytes) {
        case 1:
            return with_key<uint8_t>(use);
        case 2:
            return with_key<uint16_t>(use);
        case 4:
            return with_key<uint32_t>(use);
        default:
            return with_key<uint64_t>(use);
        }
    }

    template <typename Key, typename Use>
    __device__ auto with_key(Use use) const
    {
        TestOf<Key> narrow = test;
        if (aligned || sizeof(Key) == 1)
            return use([&](const char *item, bool) {
                return narrow.passes(*(const Key *)(item + offset));
            });
        return use([&](const char *item, bool) {
            return narrow.passes(load_unaligned<Key>(item + offset));
        });
    }
};

} // namespace compact_detail
