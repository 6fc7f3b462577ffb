#include "rules.h"

static void run(const Case *c)
{
    Input input = make_input(c);
    check_lists(input, fill_lists);
    require_atomics(totals_of(input.sizes, c->n).entries,
                    "one 64-bit atomic gives an entry both its index and its offset");
}

static const char *advise(const Case *c, const SimFinding *finding)
{
    (void)c;
    if (finding_is(finding, SIM_OUT_OF_BOUNDS, "sizes"))
        return "the grid may be larger than *candidates.count, so each thread must test against it";
    if (finding_is(finding, SIM_RACE, "counter") && finding->cause == SIM_ACROSS_BLOCKS)
        return "the totals are known only after fill_kernel has ended";
    if (finding_is_about(finding, "offsets") || finding_is_about(finding, "contents"))
        return "an entry adds 1 to the counter's low half and its size, widened to 64 bits before "
               "the shift, to the high half; the old halves are its index and offset, and NO_ENTRY "
               "adds nothing";
    return NULL;
}

const Check check = {.run = run, .traced_items = 16, .advise = advise, LIST_CASES};
