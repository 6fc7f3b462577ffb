/// @file
/// Chapter 5's sample sizes, and the CPU's verification of finished lists.
#pragma once

#include "host/errors.h"
#include "lists.h"

#include <stdbool.h>
#include <stdlib.h>

/// The sizes that CMS tests its pair counter with: 1 to 6, in a cycle of 11.
static inline int32_t sample_size(unsigned i)
{
    return (int32_t)(i % 11 % 6 + 1);
}

/// How many entries and items a set of candidates produces.
typedef struct {
    unsigned entries;  ///< The candidates that are not NO_ENTRY.
    unsigned contents; ///< The sum of their sizes.
} Totals;

/// The totals of `n` sizes, whose sum must be below 2^32.
static inline Totals totals_of(const int32_t *sizes, unsigned n)
{
    Totals totals = {0, 0};
    for (unsigned i = 0; i < n; i++) {
        totals.entries += sizes[i] != NO_ENTRY;
        totals.contents += sizes[i] != NO_ENTRY ? (unsigned)sizes[i] : 0;
    }
    return totals;
}

/// The counter's expected final value.
static inline unsigned long long counter_for(Totals totals)
{
    return (unsigned long long)totals.contents << 32 | totals.entries;
}

/// The first entry that ends before it begins, or `entries` if there is none.
static inline unsigned first_descent(const unsigned *offsets, unsigned entries)
{
    unsigned e = 0;
    while (e < entries && offsets[e] <= offsets[e + 1])
        e++;
    return e;
}

/// The first entry that is not all of one candidate's items, or that repeats a candidate; or else
/// `entries`. The offsets must ascend, and lie within `contents`.
static inline unsigned first_wrong_entry(const int32_t *sizes, unsigned n, const unsigned *offsets,
                                         const unsigned *contents, unsigned entries)
{
    bool *seen = (bool *)host_alloc(n, sizeof *seen);
    unsigned e = 0;
    for (; e < entries; e++) {
        unsigned size = offsets[e + 1] - offsets[e];
        if (size == 0)
            continue;
        const unsigned *items = contents + offsets[e];
        unsigned i = items[0];
        bool right = i < n && !seen[i] && (unsigned)sizes[i] == size;
        for (unsigned k = 1; k < size; k++)
            right &= items[k] == i;
        if (!right)
            break;
        seen[i] = true;
    }
    free(seen);
    return e;
}
