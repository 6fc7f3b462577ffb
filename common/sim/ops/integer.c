// Integer arithmetic.
#include "compute.h"

__extension__ typedef unsigned __int128 Wide;

static Wide widen(Type type, uint64_t value)
{
    uint64_t low = extend(type, value);
    return type.sign ? (Wide)(int64_t)low : low;
}

static uint64_t high_product(Type type, uint64_t a, uint64_t b)
{
    return (uint64_t)(widen(type, a) * widen(type, b) >> type.bits);
}

/// The sum as result 0, and its carry as result 1.
static uint64_t sum(Type type, unsigned part, uint64_t a, uint64_t b, uint64_t carry)
{
    Wide exact = (Wide)(a & type.mask) + (b & type.mask) + carry;
    return (uint64_t)(exact >> (part ? type.bits : 0));
}

static uint64_t quotient(Type type, uint64_t a, uint64_t b)
{
    a = extend(type, a);
    b = extend(type, b);
    if (b == 0)
        return UINT64_MAX; // As the GPU has it.
    if (!type.sign)
        return a / b;
    return b == UINT64_MAX ? -a : (uint64_t)((int64_t)a / (int64_t)b);
}

static uint64_t distance(Type type, uint64_t a, uint64_t b)
{
    return greatest(type, a, b) - least(type, a, b);
}

static uint64_t saturated(int64_t value)
{
    return (uint64_t)(value < INT32_MIN ? INT32_MIN : value > INT32_MAX ? INT32_MAX : value);
}

/// A type of `bits` bits that is signed if `like` is.
static Type narrowed(Type like, unsigned bits)
{
    return (Type){.mask = low_bits(bits), .sign = like.sign ? UINT64_C(1) << (bits - 1) : 0};
}

static uint64_t product24(Type type, uint64_t a, uint64_t b)
{
    return extend(narrowed(type, 24), a) * extend(narrowed(type, 24), b);
}

/// The dot product of `count` fields of `a` with as many bytes of `b`.
static uint64_t dot_product(const Instruction *in, unsigned count, uint64_t a, uint64_t b)
{
    uint64_t total = 0;
    for (unsigned i = 0, bits = 32 / count; i < count; i++)
        total += extend(narrowed(in->type, bits), a >> i * bits) *
                 extend(narrowed(in->source_type, 8), b >> i * 8);
    return total;
}

/// Applies an operation to each field of two packed words.
static uint64_t fieldwise(uint64_t (*operation)(Type, uint64_t, uint64_t), unsigned bits,
                          bool is_signed, uint64_t a, uint64_t b)
{
    Type field = narrowed((Type){.sign = is_signed}, bits);
    uint64_t packed = 0;
    for (unsigned shift = 0; shift < 32; shift += bits)
        packed |= (operation(field, a >> shift, b >> shift) & field.mask) << shift;
    return packed;
}

static uint64_t plain_sum(Type type, uint64_t a, uint64_t b)
{
    return sum(type, 0, a, b, 0);
}

static uint64_t byte_sum(uint64_t word)
{
    return (word & 0xff) + (word >> 8 & 0xff) + (word >> 16 & 0xff) + (word >> 24 & 0xff);
}

LANEWISE(add, a + b)
LANEWISE(subtract, a - b)
LANEWISE(add_saturating, saturated((int64_t)(extend(type, a) + extend(type, b))))
LANEWISE(subtract_saturating, saturated((int64_t)(extend(type, a) - extend(type, b))))
LANEWISE(add_carrying, sum(type, part, a, b, d))
// After a subtraction the flag is set if nothing was borrowed, which nvcc's long division uses.
LANEWISE(subtract_carrying, sum(type, part, a, ~b, 1))
LANEWISE(subtract_borrowing, sum(type, part, a, ~b, d))
// A multiplication is a multiply-add whose third source is left out.
LANEWISE(multiply_low, (a * b) + c)
LANEWISE(multiply_high, high_product(type, a, b) + c)
LANEWISE(multiply_wide, extend(type, a) * extend(type, b) + c)
LANEWISE(multiply_low_carrying, sum(type, part, (a * b), c, d))
LANEWISE(multiply_high_carrying, sum(type, part, high_product(type, a, b), c, d))
LANEWISE(multiply24_low, product24(type, a, b) + c)
LANEWISE(multiply24_high, (product24(type, a, b) >> 16) + c)
LANEWISE(divide, quotient(type, a, b))
LANEWISE(modulo, (b & type.mask) ? a - quotient(type, a, b) * b : UINT64_MAX)
LANEWISE(absolute, (a & type.sign) ? -a : a)
LANEWISE(negate, -a)
LANEWISE(minimum, least(type, a, b))
LANEWISE(maximum, greatest(type, a, b))
LANEWISE(minimum_relu, greatest(type, least(type, a, b), 0))
LANEWISE(maximum_relu, greatest(type, greatest(type, a, b), 0))
LANEWISE(add_distance, distance(type, a, b) + c)
LANEWISE(dot4, dot_product(in, 4, a, b) + c)
LANEWISE(dot2_low, dot_product(in, 2, a, b) + c)
LANEWISE(dot2_high, dot_product(in, 2, a, b >> 16) + c)
// For pairs, the variant says whether they are signed.
LANEWISE(add_pairs, fieldwise(plain_sum, 16, false, a, b))
LANEWISE(minimum_pairs, fieldwise(least, 16, in->opcode->variant, a, b))
LANEWISE(maximum_pairs, fieldwise(greatest, 16, in->opcode->variant, a, b))
LANEWISE(byte_distances, fieldwise(distance, 8, in->source_type.sign, a, b))
LANEWISE(add_byte_distances, byte_sum(fieldwise(distance, 8, in->source_type.sign, a, b)) + c)

enum { CARRIES = READS_CARRY | SETS_CARRY };

const Opcode INTEGER_OPCODES[] = {
    {"add", TYPE_INTEGER, 0, run_compute, add, 0},
    {"add.sat", TYPE_INTEGER, 0, run_compute, add_saturating, 0},
    {"add.cc", TYPE_INTEGER, SETS_CARRY, run_compute, add_carrying, 0},
    {"addc", TYPE_INTEGER, READS_CARRY, run_compute, add_carrying, 0},
    {"addc.cc", TYPE_INTEGER, CARRIES, run_compute, add_carrying, 0},
    {"sub", TYPE_INTEGER, 0, run_compute, subtract, 0},
    {"sub.sat", TYPE_INTEGER, 0, run_compute, subtract_saturating, 0},
    {"sub.cc", TYPE_INTEGER, SETS_CARRY, run_compute, subtract_carrying, 0},
    {"subc", TYPE_INTEGER, READS_CARRY, run_compute, subtract_borrowing, 0},
    {"subc.cc", TYPE_INTEGER, CARRIES, run_compute, subtract_borrowing, 0},
    {"mul.lo", TYPE_INTEGER, SLOW_IF_WIDE, run_compute, multiply_low, 0},
    {"mul.hi", TYPE_INTEGER, SLOW_IF_WIDE, run_compute, multiply_high, 0},
    {"mul.wide", TYPE_INTEGER, 0, run_compute, multiply_wide, 0},
    {"mad.lo", TYPE_INTEGER, SLOW_IF_WIDE, run_compute, multiply_low, 0},
    {"mad.hi", TYPE_INTEGER, SLOW_IF_WIDE, run_compute, multiply_high, 0},
    {"mad.wide", TYPE_INTEGER, 0, run_compute, multiply_wide, 0},
    {"mad.lo.cc", TYPE_INTEGER, SETS_CARRY, run_compute, multiply_low_carrying, 0},
    {"mad.hi.cc", TYPE_INTEGER, SETS_CARRY, run_compute, multiply_high_carrying, 0},
    {"madc.lo", TYPE_INTEGER, READS_CARRY, run_compute, multiply_low_carrying, 0},
    {"madc.hi", TYPE_INTEGER, READS_CARRY, run_compute, multiply_high_carrying, 0},
    {"madc.lo.cc", TYPE_INTEGER, CARRIES, run_compute, multiply_low_carrying, 0},
    {"madc.hi.cc", TYPE_INTEGER, CARRIES, run_compute, multiply_high_carrying, 0},
    {"mul24.lo", TYPE_INTEGER, 0, run_compute, multiply24_low, 0},
    {"mul24.hi", TYPE_INTEGER, 0, run_compute, multiply24_high, 0},
    {"mad24.lo", TYPE_INTEGER, 0, run_compute, multiply24_low, 0},
    {"mad24.hi", TYPE_INTEGER, 0, run_compute, multiply24_high, 0},
    {"div", TYPE_INTEGER, EMULATED, run_compute, divide, 0},
    {"rem", TYPE_INTEGER, EMULATED, run_compute, modulo, 0},
    {"abs", TYPE_INTEGER, 0, run_compute, absolute, 0},
    {"neg", TYPE_INTEGER, 0, run_compute, negate, 0},
    {"min", TYPE_INTEGER, 0, run_compute, minimum, 0},
    {"max", TYPE_INTEGER, 0, run_compute, maximum, 0},
    {"min.relu", TYPE_INTEGER, 0, run_compute, minimum_relu, 0},
    {"max.relu", TYPE_INTEGER, 0, run_compute, maximum_relu, 0},
    {"sad", TYPE_INTEGER, 0, run_compute, add_distance, 0},
    {"dp4a", TYPE_INTEGER, 0, run_compute, dot4, 0},
    {"dp2a.lo", TYPE_INTEGER, 0, run_compute, dot2_low, 0},
    {"dp2a.hi", TYPE_INTEGER, 0, run_compute, dot2_high, 0},
    {"add.u16x2", TYPE_NONE, 0, run_compute, add_pairs, 0},
    {"add.s16x2", TYPE_NONE, 0, run_compute, add_pairs, 0},
    {"min.u16x2", TYPE_NONE, 0, run_compute, minimum_pairs, false},
    {"min.s16x2", TYPE_NONE, 0, run_compute, minimum_pairs, true},
    {"max.u16x2", TYPE_NONE, 0, run_compute, maximum_pairs, false},
    {"max.s16x2", TYPE_NONE, 0, run_compute, maximum_pairs, true},
    {"vabsdiff4", TYPE_INTEGER, 0, run_compute, byte_distances, 0},
    {"vabsdiff4.add", TYPE_INTEGER, 0, run_compute, add_byte_distances, 0},
    {0},
};
