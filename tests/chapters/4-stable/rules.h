/// @file
/// What all of chapter 4's checks hold an answer to.
#pragma once

#include "check/check.h"
#include "stable.h"

#include <string.h>

/// How many items each of the case's tiles keeps, on the host.
static inline const unsigned *counts_of(const Case *c)
{
    unsigned *counts = check_host_alloc(tiles_for(c->n), sizeof *counts);
    for (unsigned i = 0; i < c->n; i++)
        counts[i / TILE_ITEMS] += c->items[i] > c->threshold;
    return counts;
}

/// Nothing may depend on which block comes first.
static inline void require_no_global_atomics(void)
{
    require_at_most("global atomics", check_counts().global_atomics, 0,
                    "each result belongs to one block, so a plain store can write it");
}

/// Allows for loads that start anywhere in a sector, and so touch five where four would do.
static inline void require_coalesced(const Case *c, const int32_t *d_in)
{
    enum { SECTOR_BYTES = 32 };
    require_at_most(
        "sectors read", check_buffer_counts(d_in).read.sectors,
        c->n * sizeof *d_in / SECTOR_BYTES * 3 / 2,
        "loads must be coalesced: in each round, consecutive threads load consecutive items");
}

/// The rule that a finding breaks in a kernel that calls block_scan or block_sum, or NULL.
static inline const char *advice_on_tile_finding(const SimFinding *finding)
{
    static const char ALL_CALL[] =
        "all threads must make every call of block_scan or block_sum, so it cannot follow an early "
        "return, or be in an if or loop that tests the thread's own index";
    switch (finding->kind) {
    case SIM_OUT_OF_BOUNDS:
        return finding->shared ? NULL
                               : "the last round may be partial, and a thread past the end must "
                                 "load and store nothing";
    case SIM_UNINITIALISED:
        return strstr(finding->text, "block.cuh") ? ALL_CALL : NULL;
    case SIM_ABSENT_LANE:
    case SIM_MISSED_SYNC:
    case SIM_DEADLOCK:
        return ALL_CALL;
    default:
        return NULL;
    }
}
