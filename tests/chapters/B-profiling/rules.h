// What a repaired select is held to. The cause comes first, since the limits would give it away.
#pragma once

#include "check/check.h"
#include "profiling.h"

#define REPAIR_CASES .edges = {4096}, .counted_items = 40009, .starts_right = true

enum { SECTOR_BYTES = 32, ITEMS_PER_ATOMIC = 256, ACTIVE_LANES = 24, OCCUPANCY_PERCENT = 50 };

static inline void expect_cause(Cause named, Cause real)
{
    static const char *const signs[] = {
        [ATOMIC_CONTENTION] = "about as many global atomics as warps or items",
        [BANK_CONFLICTS] = "a line with several bank conflicts per access",
        [LOW_OCCUPANCY] = "a theoretical occupancy well below 50%",
        [UNCOALESCED_LOADS] = "a load of far more sectors per request than its bytes fill",
        [UNCOALESCED_STORES] = "a store of far more sectors per request than its bytes fill",
        [WARP_DIVERGENCE] = "few active lanes on the lines with the most instructions",
    };
    if (named <= UNKNOWN_CAUSE || named > WARP_DIVERGENCE)
        check_fail("no cause", "./course profile shows the evidence, and profiling.h the choices",
                   "the results are right, but the cause of the slowness has not been named");
    if (named != real)
        check_fail("wrong cause", "name the cause that the profile of the given kernel shows",
                   "that cause would show as %s, and the given kernel has no such thing",
                   signs[named]);
}

static inline void require_no_waste(const Case *c, Cause repaired)
{
    SimCounts counts = sim_counts();
    require_at_most(
        "sectors read", counts.read.sectors, c->n * sizeof(int32_t) / SECTOR_BYTES * 3 / 2,
        "each item needs one load, and consecutive lanes should load consecutive items");
    // A row's few kept items start anywhere in a sector.
    require_at_most("sectors written", counts.written.sectors,
                    c->kept * sizeof(int32_t) / SECTOR_BYTES + c->n / 16,
                    "in one store instruction, a warp's lanes should write next to each other");
    require_bank_passes(repaired == BANK_CONFLICTS ? 1.25 : 5); // a scatter has a few by chance
    require_at_most("global atomics", counts.global_atomics, c->n / ITEMS_PER_ATOMIC + 1,
                    "one atomic per block is enough");
    require_at_least("active lanes per instruction", counts.active_lanes / counts.instructions,
                     ACTIVE_LANES, "the lanes of a warp should work together");
    for (size_t i = 0; sim_launch(i); i++) {
        double percent = sim_occupancy(sim_launch(i)).percent;
        if (percent < OCCUPANCY_PERCENT)
            check_fail("low occupancy",
                       "a block's shared memory and registers decide how many blocks fit an SM",
                       "%s has a theoretical occupancy of %.0f%%, where this exercise needs %d%%",
                       sim_launch(i)->kernel, percent, OCCUPANCY_PERCENT);
    }
}

static inline void check_repair(const Case *c, const Select *select, Cause named, Cause real)
{
    check_select(c, select);
    if (!c->counted || c->pattern != PATTERN_RANDOM)
        return;
    expect_cause(named, real);
    require_no_waste(c, real);
}
