/// @file
/// The markers for a CompactTest: one for numbers, and one for a field of a record.
#pragma once

#include "key_test.h"

#include <compact/detail/batches.cuh>
#include <compact/detail/marks.cuh>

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

    WordTest(const KeyTest &test)
        : bits(test.top | test.mask), clear_first(test.clear.first), clear_count(test.clear.count),
          set_first(test.top + test.set.first), set_count(test.set.count), invert(test.invert)
    {
        // Where the ranges touch, as those of integers do, one will do, unless it holds every key.
        bool is_all = test.clear.count == test.top && test.set.count == test.top;
        bool set_is_lower = clear_count == 0 || (Word)(set_first + set_count) == clear_first;
        if (!is_all && set_count > 0 && (set_is_lower || clear_first + clear_count == set_first)) {
            clear_first = set_is_lower ? set_first : clear_first;
            clear_count += set_count;
            set_count = 0;
        }
    }

    template <typename Wider>
    __device__ explicit WordTest(const WordTest<Wider> &test)
        : bits(test.bits), clear_first(test.clear_first), clear_count(test.clear_count),
          set_first(test.set_first), set_count(test.set_count), invert(test.invert)
    {
    }

    __device__ bool in_first(Word key) const { return (key & bits) - clear_first < clear_count; }

    __device__ bool in_ranges(Word key) const
    {
        return in_first(key) | ((key & bits) - set_first < set_count);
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

/// A test of the two or four small keys of a word at once. Adding what a limit lacks of the top bit
/// to a magnitude carries into that bit if the limit has been reached, and never beyond.
template <typename Key>
struct SmallKeysTest {
    unsigned mask;                   ///< For each key of a word, as are the others.
    unsigned clear_first, clear_end; ///< What the limits of one range lack.
    unsigned set_first, set_end;     ///< And of the other.
    bool invert;

    static unsigned lacking(uint64_t limit)
    {
        return (unsigned)(TOP_BIT<Key> - limit) * EACH_KEY<Key>;
    }

    SmallKeysTest(const KeyTest &test)
        : mask((unsigned)test.mask * EACH_KEY<Key>), clear_first(lacking(test.clear.first)),
          clear_end(lacking(test.clear.first + test.clear.count)),
          set_first(lacking(test.set.first)), set_end(lacking(test.set.first + test.set.count)),
          invert(test.invert)
    {
    }

    /// Leaves the top bits of the keys that are in range.
    __device__ unsigned in_ranges(unsigned keys) const
    {
        unsigned tops = spread_top_bits<Key>(keys);
        unsigned from_first = (keys & mask) + ((tops & set_first) | (~tops & clear_first));
        unsigned from_end = (keys & mask) + ((tops & set_end) | (~tops & clear_end));
        return from_first & ~from_end & TOP_BIT<Key> * EACH_KEY<Key>;
    }
};

/// Gathers top bits into a group's keep bits, times 128: a dot product weighs each by its place.
template <typename Key>
__device__ inline unsigned add_top_bits(unsigned sum, unsigned top_bits, unsigned word)
{
    unsigned weights = sizeof(Key) == 1 ? 0x08040201U << 4 * word : 0x02000100U << 2 * word;
    return __dp4a(top_bits, weights, sum);
}

/// Keeps the numbers that pass a test.
template <unsigned BYTES>
struct NumberTest {
    using Item = Unsigned<BYTES>;
    std::conditional_t<BYTES >= 3, TestOf<Item>, SmallKeysTest<Item>> test;

    __device__ void prefetch(Tile) const {}

    __device__ unsigned mark(const CompactPlan &, Tile, const Batch<BYTES> &batch) const
    {
        unsigned bits = 0;
        if constexpr (BYTES >= 3) {
            bits = test.set_count == 0
                       ? batch.bits_where([&](Item item, bool) { return test.in_first(item); })
                       : batch.bits_where([&](Item item, bool) { return test.in_ranges(item); });
        } else {
#pragma unroll
            for (unsigned round = 0; round < ROUNDS; round++) {
                unsigned sum = 0;
#pragma unroll
                for (unsigned word = 0; word < Group<BYTES>::WORDS; word++)
                    sum = add_top_bits<Item>(sum, test.in_ranges(batch.groups[round].words[word]),
                                             word);
                bits += round == 0 ? sum / 128 : sum << (8 * round - 7);
            }
        }
        return (bits ^ (test.invert ? ~0U : 0)) & batch.bits;
    }
};

/// Where each record has its key.
struct Field {
    uint64_t offset : 48;
    uint64_t key_bytes : 8;
    uint64_t aligned : 1; ///< Every record's field is at a multiple of its size.

    Field(CompactInput in, CompactType type, size_t start)
        : offset(start), key_bytes(compact_key_bytes(type)),
          aligned((((uintptr_t)in.items + start) | in.item_bytes) % key_bytes == 0)
    {
    }

    /// Returns `use(read)`, where `read` takes a key's address and gives the key.
    template <typename Use>
    __device__ unsigned with_reader(Use use) const
    {
        auto with_keys = [&](auto key) {
            if (aligned || sizeof key == 1)
                return use([](const char *at) { return read_number<sizeof key>(at); });
            return use([](const char *at) { return read_number<sizeof key, false>(at); });
        };
        return key_bytes == 4   ? with_keys(uint32_t{})
               : key_bytes == 8 ? with_keys(uint64_t{})
               : key_bytes == 2 ? with_keys(uint16_t{})
                                : with_keys(uint8_t{});
    }
};

/// Keeps the records whose field passes a test.
struct FieldTest {
    WordTest<uint64_t> test;
    Field field;

    __device__ void prefetch(Tile) const {}

    template <typename Size>
    __device__ unsigned mark(const CompactPlan &, Tile part, const char *items, Size item_bytes,
                             unsigned *marks) const
    {
        return field.with_reader([&](auto read) {
            TestOf<decltype(read(items))> narrow(test);
            return mark_each(items + (Size)field.offset, item_bytes, part.length, marks,
                             [&](const char *key, bool) { return narrow.passes(read(key)); });
        });
    }
};

} // namespace compact_detail
