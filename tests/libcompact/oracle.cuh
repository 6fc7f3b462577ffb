/// @file
/// What a CompactTest means, worked out with the language's own comparisons. It shares nothing with
/// the library, which turns every test into ranges of bits.
#pragma once

#include "call.h"

#include <cuda_bf16.h>
#include <cuda_fp16.h>
#include <string.h>

/// A key's bytes, followed by zeros.
union Key {
    uint64_t bits;
    float float32;
    double float64;
};

/// The result of a comparison.
enum Ordering { BELOW, SAME, ABOVE, UNORDERED };

template <typename Number>
__host__ __device__ inline Ordering order_of(Number key, Number value)
{
    return key < value ? BELOW : key > value ? ABOVE : key == value ? SAME : UNORDERED;
}

__host__ __device__ inline double as_double(CompactNumber number)
{
    return number.kind == COMPACT_REAL     ? number.as.real
           : number.kind == COMPACT_SIGNED ? (double)number.as.signed_integer
                                           : (double)number.as.unsigned_integer;
}

__host__ __device__ inline __int128 as_integer(CompactNumber number)
{
    return number.kind == COMPACT_SIGNED ? (__int128)number.as.signed_integer
                                         : (__int128)number.as.unsigned_integer;
}

__host__ __device__ inline Key key_of(const CompactTest &test, const char *item)
{
    Key key = {0};
    memcpy(&key, item + test.offset, key_bytes_of(test.type));
    return key;
}

__host__ __device__ inline double real_key(CompactType type, Key key)
{
    return type == COMPACT_FLOAT16    ? __half2float(__ushort_as_half((uint16_t)key.bits))
           : type == COMPACT_BFLOAT16 ? __bfloat162float(__ushort_as_bfloat16((uint16_t)key.bits))
           : type == COMPACT_FLOAT32  ? key.float32
                                      : key.float64;
}

__host__ __device__ inline double rounded_to(CompactType type, double real)
{
    return type == COMPACT_FLOAT16    ? __half2float(__double2half(real))
           : type == COMPACT_BFLOAT16 ? __bfloat162float(__double2bfloat16(real))
           : type == COMPACT_FLOAT32  ? (float)real
                                      : real;
}

/// Whether two items have equal keys.
__host__ __device__ inline bool keys_equal(const CompactTest &test, const char *left,
                                           const char *right)
{
    Key a = key_of(test, left);
    Key b = key_of(test, right);
    return test.type >= COMPACT_FLOAT16 ? real_key(test.type, a) == real_key(test.type, b)
                                        : a.bits == b.bits;
}

__host__ __device__ inline Ordering order_key(CompactType type, Key key, CompactNumber number)
{
    if (type >= COMPACT_FLOAT16)
        return order_of(real_key(type, key), rounded_to(type, as_double(number)));

    unsigned spare_bits = 64 - 8 * key_bytes_of(type);
    int64_t extended = (int64_t)(key.bits << spare_bits) >> spare_bits;
    bool is_signed = type <= COMPACT_INT64;
    if (number.kind == COMPACT_REAL)
        return order_of(is_signed ? (double)extended : (double)key.bits, number.as.real);
    return order_of(is_signed ? (__int128)extended : (__int128)key.bits, as_integer(number));
}

__host__ __device__ inline bool has_all_bits(Key key, unsigned bytes, __int128 mask)
{
    __int128 values = (__int128)1 << 8 * bytes;
    return -values / 2 <= mask && mask < values && !(mask & (values - 1) & ~key.bits);
}

/// Whether an item passes a test.
__host__ __device__ inline bool item_passes(const CompactTest &test, const char *item)
{
    Key key = key_of(test, item);
    if (test.op == COMPACT_ALL_BITS)
        return has_all_bits(key, key_bytes_of(test.type), as_integer(test.value));

    Ordering order = order_key(test.type, key, test.value);
    switch (test.op) {
    case COMPACT_LESS:
        return order == BELOW;
    case COMPACT_LESS_EQUAL:
        return order == BELOW || order == SAME;
    case COMPACT_GREATER:
        return order == ABOVE;
    case COMPACT_GREATER_EQUAL:
        return order == ABOVE || order == SAME;
    case COMPACT_EQUAL:
        return order == SAME;
    case COMPACT_NOT_EQUAL:
        return order != SAME;
    default:
        Ordering to_upper = order_key(test.type, key, test.upper);
        return (order == ABOVE || order == SAME) && (to_upper == BELOW || to_upper == SAME);
    }
}
