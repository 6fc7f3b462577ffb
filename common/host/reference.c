#include "reference.h"
#include "inputs.h"

#include <string.h>

size_t reference_select(const int32_t *in, size_t n, int32_t threshold, int32_t *out)
{
    int32_t *end = out;
    for (const int32_t *item = in; item < in + n; item++)
        if (*item > threshold)
            *end++ = *item;
    return (size_t)(end - out);
}

unsigned reference_exclusive_scan(const unsigned *values, size_t n, unsigned *sums)
{
    for (size_t i = 0; i < n; i++)
        sums[i] = i == 0 ? 0 : sums[i - 1] + values[i - 1];
    return n == 0 ? 0 : sums[n - 1] + values[n - 1];
}

bool reference_same_items(const int32_t *a, const int32_t *b, size_t n, Order order)
{
    if (memcmp(a, b, n * sizeof *a) == 0)
        return true;
    if (order == STABLE)
        return false;
    uint64_t difference = 0;
    for (size_t i = 0; i < n; i++)
        difference += input_bits(0, (uint32_t)a[i]) - input_bits(0, (uint32_t)b[i]);
    return difference == 0;
}
