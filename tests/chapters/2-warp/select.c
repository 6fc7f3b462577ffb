#include "rules.h"
#include "warps.h"

#include <string.h>

static void run(const Case *c)
{
    check_select(c, &(Select){.order = ANY_ORDER, .run = select_by_warp});

    SimCounts counts = check_counts();
    require_at_most("global atomics", counts.global_atomics, most_warps(c),
                    "one lane adds the whole warp's count, and the others take no atomic");
    require_at_least("global atomics", counts.global_atomics, c->kept > 0,
                     "this exercise is about reserving output space for a warp with atomicAdd");
    require_no_shared_memory();
    // By kept items, since a warp that keeps none need not talk; and a lane may hold up to 32.
    require_at_least("ballots and shuffles", counts.votes + counts.shuffles,
                     c->kept / (WARP_SIZE * 32), "the lanes of a warp must share one reservation");
}

static const char *advise(const Case *c, const SimFinding *finding)
{
    (void)c;
    if (finding_is(finding, SIM_RACE, "out") || finding_is(finding, SIM_OUT_OF_BOUNDS, "out"))
        return "one lane adds the warp's count to the counter, and each kept item goes to what "
               "that returned plus its own rank. The other lanes get that result as the value "
               "of a __shfl_sync";
    return advice_on_lane_finding(finding);
}

static bool same_warp(const CheckAccess *a, const CheckAccess *b)
{
    return a->block == b->block && a->thread / WARP_SIZE == b->thread / WARP_SIZE;
}

/// Looks for a warp that stores as if its atomic had returned 0.
static const char *diagnose(const Case *c)
{
    (void)c;
    for (const CheckAccess *store = check_accesses(); store->buffer; store++) {
        if (store->kind != SIM_STORE || store->index >= WARP_SIZE ||
            strcmp(store->buffer, "out") != 0)
            continue;
        const CheckAccess *atomic = check_accesses();
        while (atomic < store && !(atomic->kind == SIM_ATOMIC && same_warp(atomic, store)))
            atomic++;
        if (atomic < store && store->index < atomic->value)
            return check_advice(
                LIKELY "lane %u's atomic returned %u, but its warp stored to out[%zu]; the shuffle "
                       "must broadcast that result, from the lane that made the atomic",
                atomic->thread % WARP_SIZE, (unsigned)atomic->value, store->index);
    }
    return NULL;
}

const Check check = {.run = run, .advise = advise, .diagnose = diagnose};
