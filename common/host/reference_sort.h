/// @file
/// The right answer to a radix sort, worked out on the CPU.
#pragma once

#include <stdbool.h>
#include <stddef.h>
#include <stdint.h>

#ifdef __cplusplus
extern "C" {
#endif

/// Sorts `keys` in place by their bits from `begin_bit` up to but not including `end_bit`. Keys
/// that tie keep their order, also when `descending`. `values` move with their keys, and may be
/// NULL.
void reference_sort(uint32_t *keys, uint32_t *values, size_t n, int begin_bit, int end_bit,
                    bool descending);

#ifdef __cplusplus
}
#endif
