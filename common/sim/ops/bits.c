// Logic, shifts and bit fields.
#include "compute.h"

#define NOT_FOUND UINT32_MAX

static uint64_t shifted_left(uint64_t value, uint32_t count)
{
    return count < 64 ? value << count : 0;
}

static uint64_t shifted_right(Type type, uint64_t value, uint32_t count)
{
    uint64_t fill = value & type.sign ? UINT64_MAX : 0;
    return count < 64 ? ((extend(type, value) ^ fill) >> count) ^ fill : fill;
}

static uint64_t joined(uint64_t low, uint64_t high)
{
    return high << 32 | (uint32_t)low;
}

static uint64_t by_truth_table(uint64_t a, uint64_t b, uint64_t c, uint64_t table)
{
    uint64_t result = 0;
    for (unsigned row = 0; row < 8; row++)
        if (table >> row & 1)
            result |= (row & 4 ? a : ~a) & (row & 2 ? b : ~b) & (row & 1 ? c : ~c);
    return result;
}

static uint64_t extracted(Type type, uint64_t value, uint8_t start, uint8_t length)
{
    uint64_t field = shifted_right(type, value, start) & low_bits(length);
    bool negative = type.sign && length && shifted_right(type, value, start + length - 1U) & 1;
    return negative ? field | ~low_bits(length) : field;
}

static uint64_t inserted(uint64_t field, uint64_t into, uint8_t start, uint8_t length)
{
    uint64_t mask = shifted_left(low_bits(length), start);
    return (into & ~mask) | (shifted_left(field, start) & mask);
}

static uint64_t leading_zeros(Type type, uint64_t value)
{
    value &= type.mask;
    return value ? (uint64_t)__builtin_clzll(value) - (64 - type.bits) : type.bits;
}

/// The highest bit that differs from the sign, counted from the top or from the bottom.
static uint64_t highest_bit(Type type, uint64_t value, bool from_top)
{
    uint64_t zeros = leading_zeros(type, value & type.sign ? ~value : value);
    if (zeros == type.bits)
        return NOT_FOUND;
    return from_top ? zeros : type.bits - 1 - zeros;
}

static uint64_t reversed(Type type, uint64_t value)
{
    uint64_t result = 0;
    for (unsigned bit = 0; bit < type.bits; bit++)
        result = result << 1 | (value >> bit & 1);
    return result;
}

static uint64_t permuted(uint64_t bytes, uint64_t selectors)
{
    uint64_t result = 0;
    for (unsigned i = 0; i < 4; i++, selectors >>= 4) {
        uint64_t byte = bytes >> (selectors & 7) * 8 & 0xff;
        result |= (selectors & 8 ? (byte >> 7) * 0xff : byte) << i * 8;
    }
    return result;
}

static uint64_t nth_set_bit(uint64_t mask, uint32_t start, int32_t offset)
{
    if (offset == 0)
        return start < 32 && mask >> start & 1 ? start : NOT_FOUND;
    int32_t step = offset > 0 ? 1 : -1;
    for (uint32_t bit = start; bit < 32; bit += (uint32_t)step) {
        offset -= mask >> bit & 1 ? step : 0;
        if (offset == 0)
            return bit;
    }
    return NOT_FOUND;
}

static uint64_t resized(Type type, uint64_t value, uint64_t bits)
{
    return extracted(type, value, 0, (uint8_t)bits);
}

LANEWISE(bitwise_and, (a & b))
LANEWISE(bitwise_or, a | b)
LANEWISE(bitwise_xor, a ^ b)
LANEWISE(bitwise_not, ~a)
LANEWISE(logical_not, !(a & type.mask))
LANEWISE(truth_table, by_truth_table(a, b, c, d))
LANEWISE(shift_left, shifted_left(a, (uint32_t)b))
LANEWISE(shift_right, shifted_right(type, a, (uint32_t)b))
LANEWISE(funnel_left_wrap, joined(a, b) << c % 32 >> 32)
LANEWISE(funnel_left_clamp, joined(a, b) << smaller((uint32_t)c, 32) >> 32)
LANEWISE(funnel_right_wrap, joined(a, b) >> c % 32)
LANEWISE(funnel_right_clamp, joined(a, b) >> smaller((uint32_t)c, 32))
LANEWISE(extract, extracted(type, a, (uint8_t)b, (uint8_t)c))
LANEWISE(insert, inserted(a, b, (uint8_t)c, (uint8_t)d))
LANEWISE(mask_wrap, low_bits(b % 32) << a % 32)
LANEWISE(mask_clamp, shifted_left(low_bits((uint32_t)b), (uint32_t)a))
LANEWISE(resize_wrap, resized(type, a, b % 32))
LANEWISE(resize_clamp, resized(type, a, smaller((uint32_t)b, 32)))
LANEWISE(find_bit, highest_bit(type, a, false))
LANEWISE(find_shift, highest_bit(type, a, true))
LANEWISE(find_nth, nth_set_bit(a, (uint32_t)b, (int32_t)c))
LANEWISE(count_zeros, leading_zeros(type, a))
LANEWISE(count_ones, (uint64_t)__builtin_popcountll((a & type.mask)))
LANEWISE(reverse, reversed(type, a))
LANEWISE(permute, permuted(joined(a, b), c))

// Compilers pack and unpack structs with these, padding and all, so most count as moves.
const Opcode BIT_OPCODES[] = {
    {"and", TYPE_INTEGER, MOVES_BITS, run_compute, bitwise_and, 0},
    {"or", TYPE_INTEGER, MOVES_BITS, run_compute, bitwise_or, 0},
    {"xor", TYPE_INTEGER, 0, run_compute, bitwise_xor, 0},
    {"not", TYPE_INTEGER, 0, run_compute, bitwise_not, 0},
    {"cnot", TYPE_INTEGER, 0, run_compute, logical_not, 0},
    {"lop3", TYPE_INTEGER, 0, run_compute, truth_table, 0},
    {"shl", TYPE_INTEGER, MOVES_BITS, run_compute, shift_left, STEERED_BY_B},
    {"shr", TYPE_INTEGER, MOVES_BITS, run_compute, shift_right, STEERED_BY_B},
    {"shf.l.wrap", TYPE_INTEGER, MOVES_BITS, run_compute, funnel_left_wrap, STEERED_BY_C},
    {"shf.l.clamp", TYPE_INTEGER, MOVES_BITS, run_compute, funnel_left_clamp, STEERED_BY_C},
    {"shf.r.wrap", TYPE_INTEGER, MOVES_BITS, run_compute, funnel_right_wrap, STEERED_BY_C},
    {"shf.r.clamp", TYPE_INTEGER, MOVES_BITS, run_compute, funnel_right_clamp, STEERED_BY_C},
    {"bfe", TYPE_INTEGER, MOVES_BITS, run_compute, extract, STEERED_BY_B | STEERED_BY_C},
    {"bfi", TYPE_INTEGER, MOVES_BITS, run_compute, insert, STEERED_BY_C | STEERED_BY_D},
    {"prmt", TYPE_INTEGER, MOVES_BITS, run_compute, permute, STEERED_BY_C},
    {"bmsk.wrap", TYPE_INTEGER, 0, run_compute, mask_wrap, 0},
    {"bmsk.clamp", TYPE_INTEGER, 0, run_compute, mask_clamp, 0},
    {"szext.wrap", TYPE_INTEGER, 0, run_compute, resize_wrap, 0},
    {"szext.clamp", TYPE_INTEGER, 0, run_compute, resize_clamp, 0},
    {"bfind", TYPE_INTEGER, SLOW, run_compute, find_bit, 0},
    {"bfind.shiftamt", TYPE_INTEGER, SLOW, run_compute, find_shift, 0},
    {"fns", TYPE_INTEGER, EMULATED, run_compute, find_nth, 0},
    {"clz", TYPE_INTEGER, SLOW, run_compute, count_zeros, 0},
    {"popc", TYPE_INTEGER, SLOW, run_compute, count_ones, 0},
    {"brev", TYPE_INTEGER, SLOW, run_compute, reverse, 0},
    {0},
};
