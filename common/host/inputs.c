#include "inputs.h"

#include <math.h>

// Steele, Lea and Flood's SplitMix64, which can start anywhere in its sequence.
static uint64_t mix(uint64_t bits)
{
    bits = (bits ^ (bits >> 30)) * 0xbf58476d1ce4e5b9;
    bits = (bits ^ (bits >> 27)) * 0x94d049bb133111eb;
    return bits ^ (bits >> 31);
}

uint64_t input_bits(uint64_t seed, uint64_t index)
{
    return mix(mix(seed) + (index + 1) * 0x9e3779b97f4a7c15);
}

int32_t input_random(int32_t *items, size_t n, uint64_t seed, double keep_percent)
{
    uint64_t range = n <= 32 ? 100 : 1000000000;
    for (size_t i = 0; i < n; i++)
        items[i] = (int32_t)(((input_bits(seed, i) >> 32) * range) >> 32);
    return (int32_t)llround((double)range * (1 - keep_percent / 100)) - 1;
}

const char *pattern_name(Pattern pattern)
{
    static const char *const names[PATTERN_COUNT] = {"all",  "none",   "one",     "alternate",
                                                     "runs", "random", "extremes"};
    return names[pattern];
}

static bool pattern_keeps(Pattern pattern, size_t i, size_t n, uint64_t bits, bool kept_last)
{
    switch (pattern) {
    case PATTERN_ALL:
        return true;
    case PATTERN_NONE:
        return false;
    case PATTERN_ONE:
        return i == n - 1;
    case PATTERN_ALTERNATE:
        return i % 2 == 0;
    case PATTERN_RUNS:
        if (n > 5000 && 16 * i / n % 8 >= 1 && 16 * i / n % 8 <= 6)
            return i > n / 2; // the gap comes first, so that kept items lie on both sides of it
        return bits % (n < 1000 ? 24 : 300) == 0 ? !kept_last : kept_last;
    default:
        return bits >> 63;
    }
}

static int32_t input_extremes(int32_t *items, size_t n, uint64_t seed)
{
    static const int32_t values[] = {INT32_MIN, INT32_MIN + 1, -2,       -1, 0,
                                     1,         INT32_MAX - 1, INT32_MAX};
    enum { VALUE_COUNT = sizeof values / sizeof *values };
    for (size_t i = 0; i < n; i++)
        items[i] = values[input_bits(seed, i) % VALUE_COUNT];
    // Whatever the seed, 31 items get the greatest threshold, and 32 the least.
    return values[(n == 31 || n == 32 ? n : input_bits(seed, n)) % VALUE_COUNT];
}

int32_t input_pattern(int32_t *items, size_t n, uint64_t seed, Pattern pattern)
{
    if (pattern == PATTERN_EXTREMES)
        return input_extremes(items, n, seed);

    uint64_t range = 128;
    while (range < n)
        range *= 2;
    uint64_t salt = input_bits(seed, n);
    int32_t threshold = (int32_t)(salt % 101) - 50;
    bool keep = true;
    bool rejected_any = false;
    for (size_t i = 0; i < n; i++) {
        uint64_t bits = input_bits(seed, i);
        keep = pattern_keeps(pattern, i, n, bits, keep);
        // An odd stride visits every value below a power of two once.
        uint64_t scrambled = pattern == PATTERN_RANDOM ? bits : i * 0x9e3779b1 + (salt >> 32);
        int32_t distance = (int32_t)(scrambled & (range - 1));
        items[i] = keep ? threshold + 1 + distance : threshold - (rejected_any ? distance : 0);
        rejected_any |= !keep;
    }
    return threshold;
}
