#include "key_test.h"

#include <float.h>
#include <math.h>

// Holds any key and any number exactly.
typedef long double Exact;
_Static_assert(LDBL_MANT_DIG >= 64, "long double must hold every 64-bit integer");

typedef struct {
    unsigned bytes;
    CompactNumberKind kind;
    uint64_t infinity; // A float's largest magnitude that is not NaN.
} KeyType;

static const KeyType KEY_TYPES[] = {
    [COMPACT_INT8] = {1, COMPACT_SIGNED, 0},
    [COMPACT_INT16] = {2, COMPACT_SIGNED, 0},
    [COMPACT_INT32] = {4, COMPACT_SIGNED, 0},
    [COMPACT_INT64] = {8, COMPACT_SIGNED, 0},
    [COMPACT_UINT8] = {1, COMPACT_UNSIGNED, 0},
    [COMPACT_UINT16] = {2, COMPACT_UNSIGNED, 0},
    [COMPACT_UINT32] = {4, COMPACT_UNSIGNED, 0},
    [COMPACT_UINT64] = {8, COMPACT_UNSIGNED, 0},
    [COMPACT_FLOAT16] = {2, COMPACT_REAL, 0x7c00},
    [COMPACT_FLOAT32] = {4, COMPACT_REAL, 0x7f800000},
    [COMPACT_FLOAT64] = {8, COMPACT_REAL, 0x7ff0000000000000},
    [COMPACT_BFLOAT16] = {2, COMPACT_REAL, 0x7f80},
};

// One end of the values that pass.
typedef struct {
    Exact value;
    int outside;    // -1 if smaller keys fail, 1 if larger ones do.
    bool strict;    // The value itself fails too.
    bool as_double; // Keys are rounded to double before they are compared.
} Bound;

CompactNumber compact_int(int64_t value)
{
    return (CompactNumber){COMPACT_SIGNED, {.signed_integer = value}};
}

CompactNumber compact_uint(uint64_t value)
{
    return (CompactNumber){COMPACT_UNSIGNED, {.unsigned_integer = value}};
}

CompactNumber compact_real(double value)
{
    return (CompactNumber){COMPACT_REAL, {.real = value}};
}

static uint64_t top_bit(KeyType type)
{
    return UINT64_C(1) << (8 * type.bytes - 1);
}

static int fraction_bits(KeyType type)
{
    return __builtin_ctzll(type.infinity);
}

static int largest_exponent(KeyType type)
{
    return (int)(type.infinity >> fraction_bits(type)) / 2;
}

static double float_value(KeyType type, uint64_t magnitude)
{
    if (magnitude == type.infinity)
        return INFINITY;
    if (type.bytes == 2) {
        int exponent = (int)(magnitude >> fraction_bits(type));
        int doublings = exponent > 0 ? exponent - 1 : 0;
        uint64_t steps = magnitude - ((uint64_t)doublings << fraction_bits(type));
        return ldexp((double)steps, doublings + 1 - largest_exponent(type) - fraction_bits(type));
    }
    union {
        uint32_t bits;
        float value;
    } narrow = {(uint32_t)magnitude};
    union {
        uint64_t bits;
        double value;
    } wide = {magnitude};
    return type.bytes == 4 ? narrow.value : wide.value;
}

static Exact key_value(KeyType type, bool top, uint64_t magnitude)
{
    if (type.kind == COMPACT_REAL)
        return top ? -float_value(type, magnitude) : float_value(type, magnitude);
    Exact top_value = type.kind == COMPACT_SIGNED ? -(Exact)top_bit(type) : (Exact)top_bit(type);
    return (Exact)magnitude + (top ? top_value : 0);
}

// To the nearest float of 2 bytes, for which C has no type.
static double round_to(KeyType type, double value)
{
    double exponent = fmax(logb(value), 1 - largest_exponent(type));
    if (exponent > largest_exponent(type))
        return copysign(INFINITY, value);
    double step = ldexp(1, (int)exponent - fraction_bits(type));
    double rounded = nearbyint(value / step) * step;
    return logb(rounded) > largest_exponent(type) ? copysign(INFINITY, value) : rounded;
}

// The number that keys of this type are compared with.
static Exact compared_value(KeyType type, CompactNumber number)
{
    Exact value = number.kind == COMPACT_SIGNED     ? (Exact)number.as.signed_integer
                  : number.kind == COMPACT_UNSIGNED ? (Exact)number.as.unsigned_integer
                                                    : (Exact)number.as.real;
    if (type.kind != COMPACT_REAL)
        return value;
    double real = (double)value;
    return type.bytes == 2 ? round_to(type, real) : type.bytes == 4 ? (float)real : real;
}

static Bound bound_at(KeyType type, CompactNumber number, int outside, bool strict)
{
    return (Bound){compared_value(type, number), outside, strict, number.kind == COMPACT_REAL};
}

static bool fails(Bound bound, Exact key)
{
    if (bound.as_double)
        key = (double)key;
    if (key == bound.value)
        return bound.strict;
    return bound.outside < 0 ? key < bound.value : key > bound.value;
}

// The first magnitude from which on `fails` gives this answer, by bisection.
static uint64_t first_where(KeyType type, bool top, Bound bound, bool answer)
{
    uint64_t first = 0;
    uint64_t end = type.kind == COMPACT_REAL ? type.infinity + 1 : top_bit(type);
    const uint64_t guesses[] = {0, 1, end - 1}; // Most bounds are 0 or infinite.
    for (unsigned step = 0; first < end; step++) {
        uint64_t middle = step < 3 ? guesses[step] : first + (end - first) / 2;
        if (fails(bound, key_value(type, top, middle)) == answer)
            end = middle;
        else
            first = middle + 1;
    }
    return first;
}

static Magnitudes magnitudes_between(KeyType type, bool top, Bound lower, Bound upper)
{
    if (isnan(lower.value) || isnan(upper.value))
        return (Magnitudes){0, 0};
    bool falling = top && type.kind == COMPACT_REAL;
    uint64_t first = first_where(type, top, falling ? upper : lower, false);
    uint64_t end = first_where(type, top, falling ? lower : upper, true);
    return (Magnitudes){first, end > first ? end - first : 0};
}

static KeyTest comparison(KeyType type, const CompactTest *test)
{
    CompactOp op = test->op;
    CompactNumber low = test->value;
    CompactNumber high = op == COMPACT_BETWEEN ? test->upper : test->value;
    if (op == COMPACT_LESS || op == COMPACT_LESS_EQUAL)
        low = compact_real(-INFINITY);
    if (op == COMPACT_GREATER || op == COMPACT_GREATER_EQUAL)
        high = compact_real(INFINITY);

    Bound lower = bound_at(type, low, -1, op == COMPACT_GREATER);
    Bound upper = bound_at(type, high, 1, op == COMPACT_LESS);
    return (KeyTest){
        .key_bytes = type.bytes,
        .top = top_bit(type),
        .mask = top_bit(type) - 1,
        .clear = magnitudes_between(type, false, lower, upper),
        .set = magnitudes_between(type, true, lower, upper),
        .invert = op == COMPACT_NOT_EQUAL,
    };
}

static KeyTest all_bits(KeyType type, CompactNumber number)
{
    uint64_t top = top_bit(type);
    uint64_t bits = number.as.unsigned_integer;
    bool negative = number.kind == COMPACT_SIGNED && number.as.signed_integer < 0;
    bool fits = negative ? ~bits < top : bits / 2 < top;

    uint64_t mask = bits & (top - 1);
    return (KeyTest){
        .key_bytes = type.bytes,
        .top = top,
        .mask = mask,
        .clear = {mask, fits && !(bits & top)},
        .set = {mask, fits},
    };
}

unsigned compact_key_bytes(CompactType type)
{
    return (unsigned)type <= COMPACT_BFLOAT16 ? KEY_TYPES[type].bytes : 0;
}

static CompactStatus check_key(CompactType type, size_t offset, size_t item_bytes)
{
    unsigned bytes = compact_key_bytes(type);
    if (item_bytes == 0)
        return COMPACT_BAD_ITEM_SIZE;
    if (bytes == 0)
        return COMPACT_BAD_TEST;
    return bytes > item_bytes || offset > item_bytes - bytes ? COMPACT_KEY_OUTSIDE_ITEM
                                                             : COMPACT_OK;
}

CompactStatus compact_key_equality(const CompactRuns *runs, size_t item_bytes, KeyEquality *result)
{
    CompactStatus status = check_key(runs->type, runs->offset, item_bytes);
    if (status != COMPACT_OK)
        return status;
    KeyType type = KEY_TYPES[runs->type];
    *result = type.kind == COMPACT_REAL ? (KeyEquality){top_bit(type) - 1, type.infinity}
                                        : (KeyEquality){UINT64_MAX, UINT64_MAX};
    return COMPACT_OK;
}

static bool is_valid(const CompactTest *test)
{
    unsigned last_kind = test->op == COMPACT_ALL_BITS ? COMPACT_UNSIGNED : COMPACT_REAL;
    return (unsigned)test->op <= COMPACT_ALL_BITS && (unsigned)test->value.kind <= last_kind &&
           (test->op != COMPACT_BETWEEN || (unsigned)test->upper.kind <= last_kind);
}

CompactStatus compact_key_test(const CompactTest *test, size_t item_bytes, KeyTest *result)
{
    CompactStatus status = check_key(test->type, test->offset, item_bytes);
    if (status != COMPACT_OK)
        return status;
    if (!is_valid(test))
        return COMPACT_BAD_TEST;
    KeyType type = KEY_TYPES[test->type];
    *result = test->op == COMPACT_ALL_BITS ? all_bits(type, test->value) : comparison(type, test);
    return COMPACT_OK;
}

KeyTest compact_whole_item_test(KeyTest test, size_t offset)
{
    size_t shift = 8 * offset;
    test.top <<= shift;
    test.mask <<= shift;
    test.clear = (Magnitudes){test.clear.first << shift, test.clear.count << shift};
    test.set = (Magnitudes){test.set.first << shift, test.set.count << shift};
    return test;
}
