#include "keys.h"

#include <math.h>
#include <string.h>

#define INFINITY_BITS UINT64_C(0x7ff0000000000000)

uint64_t key_last_rank(NpyType type)
{
    return type.kind == NPY_FLOAT ? 2 * INFINITY_BITS : UINT64_MAX >> (64 - 8 * type.bytes);
}

/// -0.0 equals 0.0, so they share a rank.
static double double_at(uint64_t rank)
{
    bool negative = rank < INFINITY_BITS;
    uint64_t bits = negative ? INFINITY_BITS - rank : rank - INFINITY_BITS;
    double magnitude;
    memcpy(&magnitude, &bits, sizeof magnitude);
    return negative ? -magnitude : magnitude;
}

CompactNumber key_at(NpyType type, uint64_t rank)
{
    if (type.kind == NPY_FLOAT)
        return compact_real(double_at(rank));
    if (type.kind == NPY_INT)
        return compact_int((int64_t)(rank - key_last_rank(type) / 2 - 1));
    return compact_uint(rank);
}

static double round_to_type(NpyType type, double value)
{
    if (type.bytes > 2)
        return type.bytes == 4 ? (float)value : value;
    if (fabs(value) >= 65520) // Halfway from the largest float16 to the next power of two.
        return copysign(INFINITY, value);
    double step = fmax(exp2(logb(value) - 10), 0x1p-24);
    return nearbyint(value / step) * step;
}

/// A long double holds every 64-bit integer.
static long double exact_value(CompactNumber number)
{
    if (number.kind == COMPACT_SIGNED)
        return number.as.signed_integer;
    if (number.kind == COMPACT_UNSIGNED)
        return number.as.unsigned_integer;
    return number.as.real;
}

static Order order(long double key, long double number)
{
    if (isunordered(key, number))
        return UNORDERED;
    return key < number ? BELOW : key > number ? ABOVE : SAME;
}

Order key_order(NpyType type, CompactNumber key, Literal number)
{
    if (type.kind == NPY_FLOAT)
        return order(round_to_type(type, key.as.real), round_to_type(type, number.for_floats));
    if (type.kind == NPY_BOOL)
        return order(key.as.unsigned_integer != 0, number.for_floats);
    if (number.for_integers.kind == COMPACT_REAL)
        return order((double)exact_value(key), number.for_integers.as.real);
    return order(exact_value(key), exact_value(number.for_integers));
}
