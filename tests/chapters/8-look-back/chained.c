#include "rules.h"

static void run(const Case *c)
{
    check_single_pass(c, select_chained);
}

static const char *advise(const Case *c, const SimFinding *finding)
{
    if (is_stuck(finding))
        return advice_on_being_stuck(c, finding);
    if (finding_is(finding, SIM_OUT_OF_BOUNDS, "scratch"))
        return "tile 0 has no predecessor, and each block takes exactly one ticket";
    if (finding_is(finding, SIM_UNINITIALISED, "scratch"))
        return "the scratch may hold anything, so it must be cleared before every launch";
    if (finding_is(finding, SIM_RACE, "scratch"))
        return "other blocks access the states meanwhile, so use load_relaxed and store_relaxed";
    return finding_is_about(finding, "out") ? SAME_TILE : NULL;
}

const Check check = {.run = run,
                     .advice_on_count = LAST_TILE_COUNTS,
                     .advise = advise,
                     .tile_states = "",
                     SINGLE_PASS_CASES};
