#include "rules.h"

enum { WARP_THREADS = 32 };

static unsigned warps_with_entries(Input input)
{
    unsigned warps = 0;
    for (unsigned first = 0; first < input.n; first += WARP_THREADS) {
        unsigned length = input.n - first < WARP_THREADS ? input.n - first : WARP_THREADS;
        warps += totals_of(input.sizes + first, length).entries > 0;
    }
    return warps;
}

static void run(const Case *c)
{
    Input input = make_input(c);
    check_lists(input, fill_lists_by_warp);
    require_atomics(warps_with_entries(input),
                    "one lane adds for its whole warp, and a warp with no entry adds nothing");
}

static const char *advise(const Case *c, const SimFinding *finding)
{
    (void)c;
    if (finding->kind == SIM_ABSENT_LANE || finding->kind == SIM_MISSED_SYNC)
        return "all 32 lanes must reach every vote and shuffle, with an entry or without";
    if (finding_is_about(finding, "offsets") || finding_is_about(finding, "contents"))
        return "a lane's index counts the entries of earlier lanes, and its offset their items; "
               "both start from what the warp's atomic returned";
    return NULL;
}

const Check check = {.run = run, .advise = advise, LIST_CASES};
