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

/// Whether a key is in either range. It passes if that differs from `test.invert`.
template <typename Key>
__device__ inline bool in_ranges(const KeyTest &test, Key key)
{
    Key bits = key & (Key)(test.top | test.mask);
    bool in_clear = (Key)(bits - (Key)test.clear.first) < (Key)test.clear.count;
    bool in_set = (Key)(bits - (Key)(test.top + test.set.first)) < (Key)test.set.count;
    return in_clear | in_set;
}

/// Whether one key passes.
template <typename Key>
__device__ inline bool passes(const KeyTest &test, Key key)
{
    return in_ranges(test, key) != test.invert;
}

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
__device__ inline unsigned reached(unsigned magnitudes, unsigned tops, uint64_t clear, uint64_t set)
{
    unsigned if_clear = (TOP_BIT<Key> - (unsigned)clear) * EACH_KEY<Key>;
    unsigned if_set = (TOP_BIT<Key> - (unsigned)set) * EACH_KEY<Key>;
    return magnitudes + ((tops & if_set) | (~tops & if_clear));
}

/// Tests the two or four small keys of a word at once. Leaves the top bits of those in range.
template <typename Key>
__device__ inline unsigned in_range(const KeyTest &test, unsigned keys)
{
    unsigned tops = spread_top_bits<Key>(keys);
    unsigned magnitudes = keys & (unsigned)test.mask * EACH_KEY<Key>;
    unsigned from_first = reached<Key>(magnitudes, tops, test.clear.first, test.set.first);
    unsigned from_end = reached<Key>(magnitudes, tops, test.clear.first + test.clear.count,
                                     test.set.first + test.set.count);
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
    KeyTest test;

    __device__ bool keeps(Item item) const { return passes(test, item); }

    __device__ unsigned mark(Group<Item> group, unsigned present) const
    {
        unsigned bits = 0;
        if constexpr (sizeof(Item) >= 4) {
#pragma unroll
            for (unsigned i = 0; i < group.LENGTH; i++)
                if (in_ranges(test, group[i]))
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

    /// Small keys are compared as 32-bit words, which takes fewer instructions.
    template <typename Key, typename Use>
    __device__ auto with_key(Use use) const
    {
        using Word = decltype(Key{} + 0U);
        if (aligned || sizeof(Key) == 1)
            return use([&](const char *item, bool) {
                return passes<Word>(test, *(const Key *)(item + offset));
            });
        return use([&](const char *item, bool) {
            return passes<Word>(test, load_unaligned<Key>(item + offset));
        });
    }
};

} // namespace compact_detail
