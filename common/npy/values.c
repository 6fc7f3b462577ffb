// An array's elements as numbers.
#include "internal.h"

#include <math.h>

uint64_t npy_bits(const NpyArray *array, size_t index)
{
    unsigned bytes = array->type.bytes;
    const unsigned char *element = (const unsigned char *)array->data + index * bytes;
    uint64_t bits = 0;
    for (unsigned i = 0; i < bytes; i++)
        bits = bits << 8 | element[array->type.big_endian ? i : bytes - 1 - i];
    return bits;
}

static double from_float16(uint64_t bits)
{
    int exponent = (int)(bits >> 10 & 31), fraction = (int)(bits & 1023);
    double size = exponent == 31  ? (fraction ? NAN : INFINITY)
                  : exponent == 0 ? ldexp(fraction, -24)
                                  : ldexp(1024 + fraction, exponent - 25);
    return bits >> 15 ? -size : size;
}

double npy_number(const NpyArray *array, size_t index)
{
    union {
        uint64_t bits;
        float float32; // The host is little-endian.
        double float64;
    } element = {npy_bits(array, index)};
    unsigned bytes = array->type.bytes;
    if (array->type.kind == NPY_FLOAT)
        return bytes == 2   ? from_float16(element.bits)
               : bytes == 4 ? element.float32
                            : element.float64;
    if (array->type.kind == NPY_INT)
        return bytes == 1   ? (int8_t)element.bits
               : bytes == 2 ? (int16_t)element.bits
               : bytes == 4 ? (int32_t)element.bits
                            : (double)(int64_t)element.bits;
    return array->type.kind == NPY_BOOL ? element.bits != 0 : (double)element.bits;
}
