// Floating-point arithmetic. Narrower types are computed in double and rounded once more, which
// gives the same result for all but a fused multiply-add. The .approx forms come out exact.
#include "compute.h"

#include <math.h>

static int exponent_bias(Type type)
{
    return (1 << (type.bits - type.fraction_bits - 2)) - 1;
}

static uint64_t sign_bit(Type type)
{
    return type.mask / 2 + 1;
}

static uint64_t infinity_bits(Type type)
{
    return (sign_bit(type) - 1) & ~low_bits(type.fraction_bits);
}

static uint64_t flushed(const Instruction *in, Type type, uint64_t bits)
{
    return in->flush_subnormals && !(bits & infinity_bits(type)) ? bits & sign_bit(type) : bits;
}

static double short_value(Type type, uint64_t bits)
{
    uint64_t one = UINT64_C(1) << type.fraction_bits % 16, fraction = bits % one;
    int exponent = (int)((bits & infinity_bits(type)) / one);
    double size = fraction ? NAN : INFINITY;
    if (~bits & infinity_bits(type))
        size = ldexp((double)(exponent ? one + fraction : fraction),
                     (exponent ? exponent : 1) - exponent_bias(type) - type.fraction_bits);
    return bits & sign_bit(type) ? -size : size;
}

static uint64_t short_bits(Type type, double value)
{
    uint64_t sign = signbit(value) ? sign_bit(type) : 0;
    if (isinf(value) || value == 0)
        return sign | (value == 0 ? 0 : infinity_bits(type));
    int bias = exponent_bias(type), exponent = ilogb(value);
    if (exponent > bias) // Just below a power of two, it rounds to infinity or the greatest number.
        value = copysign(ldexp(0x1.ffffp0, exponent = bias), value);
    exponent = exponent < 1 - bias ? 1 - bias : exponent;
    uint64_t significand = (uint64_t)fabs(nearbyint(ldexp(value, type.fraction_bits - exponent)));
    return sign | (((uint64_t)(exponent + bias - 1) << type.fraction_bits) + significand);
}

typedef union {
    float value;
    uint32_t bits;
} Single;

typedef union {
    double value;
    uint64_t bits;
} Double;

double float_value(const Instruction *in, Type type, uint64_t bits)
{
    bits = flushed(in, type, bits);
    if (type.bits == 64)
        return (Double){.bits = bits}.value;
    return type.bits == 32 ? (Single){.bits = (uint32_t)bits}.value : short_value(type, bits);
}

uint64_t float_bits(const Instruction *in, double value)
{
    Type type = in->type;
    if (in->saturate)
        value = value > 0 ? fmin(value, 1) : 0;
    if (type.bits == 64)
        return flushed(in, type, (Double){value}.bits);
    if (isnan(value))
        return sign_bit(type) - 1; // The GPU's only NaN.
    return flushed(in, type,
                   type.bits == 32 ? (Single){(float)value}.bits : short_bits(type, value));
}

static double fused(Type type, double x, double y, double z)
{
    return type.bits == 32 ? fmaf((float)x, (float)y, (float)z) : fma(x, y, z);
}

/// Unlike fmin, it puts -0 below +0.
static double lower(double x, double y)
{
    return x == y && signbit(x) ? x : x == y ? y : fmin(x, y);
}

/// LANEWISE for numbers: the expression sees X, Y and Z.
#define FLOATWISE(name, expression) LANEWISE(name, float_bits(in, expression))
#define X float_value(in, type, a)
#define Y float_value(in, type, b)
#define Z float_value(in, type, c)

FLOATWISE(add, X + Y)
FLOATWISE(subtract, X - Y)
FLOATWISE(multiply, (X * Y))
FLOATWISE(multiply_add, fused(type, X, Y, Z))
FLOATWISE(divide, X / Y)
FLOATWISE(minimum, lower(X, Y))
FLOATWISE(maximum, -lower(-X, -Y))
FLOATWISE(reciprocal, 1 / X)
FLOATWISE(root, sqrt(X))
FLOATWISE(reciprocal_root, 1 / sqrt(X))
FLOATWISE(power_of_two, exp2(X))
FLOATWISE(logarithm, log2(X))
FLOATWISE(sine, sin(X))
FLOATWISE(cosine, cos(X))
FLOATWISE(hyperbolic_tangent, tanh(X))
FLOATWISE(absolute, fabs(X))
FLOATWISE(negate, -X)
LANEWISE(copy_sign, (a & sign_bit(type)) | (b & ~sign_bit(type)))

const Opcode FLOAT_OPCODES[] = {
    {"add", TYPE_FLOAT, ROUNDS, run_rounded, add, 0},
    {"sub", TYPE_FLOAT, ROUNDS, run_rounded, subtract, 0},
    {"mul", TYPE_FLOAT, ROUNDS, run_rounded, multiply, 0},
    {"fma", TYPE_FLOAT, ROUNDS, run_rounded, multiply_add, 0},
    {"mad", TYPE_FLOAT, ROUNDS, run_rounded, multiply_add, 0},
    {"div", TYPE_FLOAT, ROUNDS | EMULATED, run_rounded, divide, 0},
    {"min", TYPE_FLOAT, ROUNDS, run_rounded, minimum, 0},
    {"max", TYPE_FLOAT, ROUNDS, run_rounded, maximum, 0},
    {"rcp", TYPE_FLOAT, ROUNDS | EMULATED, run_rounded, reciprocal, 0},
    {"sqrt", TYPE_FLOAT, ROUNDS | EMULATED, run_rounded, root, 0},
    {"rsqrt", TYPE_FLOAT, ROUNDS | SLOW, run_rounded, reciprocal_root, 0},
    {"ex2", TYPE_FLOAT, ROUNDS | SLOW, run_rounded, power_of_two, 0},
    {"lg2", TYPE_FLOAT, ROUNDS | SLOW, run_rounded, logarithm, 0},
    {"sin", TYPE_FLOAT, ROUNDS | SLOW, run_rounded, sine, 0},
    {"cos", TYPE_FLOAT, ROUNDS | SLOW, run_rounded, cosine, 0},
    {"tanh", TYPE_FLOAT, ROUNDS | SLOW, run_rounded, hyperbolic_tangent, 0},
    {"abs", TYPE_FLOAT, ROUNDS, run_rounded, absolute, 0},
    {"neg", TYPE_FLOAT, ROUNDS, run_rounded, negate, 0},
    {"copysign", TYPE_FLOAT, 0, run_compute, copy_sign, 0},
    {0},
};
