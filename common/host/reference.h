/// @file
/// The right answers, worked out on the CPU.
#pragma once

#include <stdbool.h>
#include <stddef.h>
#include <stdint.h>

#ifdef __cplusplus
extern "C" {
#endif

/// What a select promises about the order of its output.
typedef enum {
    STABLE,    ///< The input's order.
    ANY_ORDER, ///< Nothing.
} Order;

/// Copies the items above `threshold` to `out`, in order, and returns how many there are.
size_t reference_select(const int32_t *in, size_t n, int32_t threshold, int32_t *out);

/// Sets `sums[i]` to the sum of the values before `i`, and returns the sum of them all.
unsigned reference_exclusive_scan(const unsigned *values, size_t n, unsigned *sums);

/// Whether two arrays hold the same items, each as many times. For ANY_ORDER it compares sums of
/// 64-bit hashes, so that a billion items need no sorting.
bool reference_same_items(const int32_t *a, const int32_t *b, size_t n, Order order);

#ifdef __cplusplus
}
#endif
