/// @file
/// Seeded inputs. The same seed gives the same items on every machine.
#pragma once

#include <stdbool.h>
#include <stddef.h>
#include <stdint.h>

#ifdef __cplusplus
extern "C" {
#endif

/// Number `index` of the random sequence that `seed` names.
uint64_t input_bits(uint64_t seed, uint64_t index);

/// Fills `items` at random, and returns a threshold that about `keep_percent` of them exceed.
/// Up to 32 items have two digits at most, so that they can be followed by eye.
int32_t input_random(int32_t *items, size_t n, uint64_t seed, double keep_percent);

/// Which items of a test input are kept.
typedef enum {
    PATTERN_ALL,       ///< Every item.
    PATTERN_NONE,      ///< No item.
    PATTERN_ONE,       ///< Only the last.
    PATTERN_ALTERNATE, ///< Items 0, 2, 4 and so on.
    PATTERN_RUNS,      ///< Runs and gaps of one to hundreds; over 5,000 items, also 3/8 of them.
    PATTERN_RANDOM,    ///< About half, with repeated values.
    PATTERN_EXTREMES,  ///< The ends of int32_t's range, zero, and the threshold's neighbours.
    PATTERN_COUNT,     ///< How many patterns there are.
} Pattern;

/// A pattern's name in lower case, such as "alternate".
const char *pattern_name(Pattern pattern);

/// Fills at most 2^30 `items` to a pattern, and returns the threshold that the kept ones exceed.
/// The first rejected item equals it. In the patterns before PATTERN_RANDOM no kept value repeats.
int32_t input_pattern(int32_t *items, size_t n, uint64_t seed, Pattern pattern);

#ifdef __cplusplus
}
#endif
