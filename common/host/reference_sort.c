// A counting sort for each digit, lowest first. qsort is not stable, and too slow for 2^28 keys.
#include "reference_sort.h"
#include "errors.h"

#include <stdlib.h>
#include <string.h>

enum { DIGIT_BITS = 8, DIGITS = 1 << DIGIT_BITS };

/// Which bits of a key are the digit. `flip` reverses the order.
typedef struct {
    int shift;
    uint32_t mask, flip;
} Digit;

static uint32_t digit_of(uint32_t key, Digit digit)
{
    return ((key ^ digit.flip) >> digit.shift) & digit.mask;
}

/// Puts `items` in the order of their keys' digits. They may be the keys themselves.
static void arrange(uint32_t *items, const uint32_t *keys, size_t n, Digit digit, uint32_t *spare)
{
    size_t next[DIGITS + 1] = {0};
    for (size_t i = 0; i < n; i++)
        next[digit_of(keys[i], digit) + 1]++;
    for (size_t value = 1; value < DIGITS; value++)
        next[value] += next[value - 1];
    for (size_t i = 0; i < n; i++)
        spare[next[digit_of(keys[i], digit)]++] = items[i];
    memcpy(items, spare, n * sizeof *items);
}

void reference_sort(uint32_t *keys, uint32_t *values, size_t n, int begin_bit, int end_bit,
                    bool descending)
{
    uint32_t *spare = host_alloc(n, sizeof *spare);
    for (int shift = begin_bit; shift < end_bit; shift += DIGIT_BITS) {
        int width = end_bit - shift < DIGIT_BITS ? end_bit - shift : DIGIT_BITS;
        Digit digit = {shift, (1U << width) - 1, descending ? UINT32_MAX : 0};
        if (values)
            arrange(values, keys, n, digit, spare);
        arrange(keys, keys, n, digit, spare);
    }
    free(spare);
}
