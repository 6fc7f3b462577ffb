#include "atomic.h"
#include "check/check.h"

#include <string.h>

static void run(const Case *c)
{
    check_select(c, &(Select){.order = ANY_ORDER, .run = select_atomic});

    uint64_t atomics = check_counts().global_atomics;
    require_at_least(
        "global atomics", atomics, c->kept > 0,
        "this exercise is about taking output indices from one counter with atomicAdd");
    // One to spare, for a reset by atomicExch.
    require_at_most("global atomics", atomics, c->kept + 1, "only a kept item needs an atomic");
}

static const char *advise(const Case *c, const SimFinding *finding)
{
    (void)c;
    if (finding->kind == SIM_OUT_OF_BOUNDS && strstr(finding->text, "cudaMemset"))
        return "the counter's size is sizeof *d_count; sizeof d_count is the pointer's";
    if (finding_is(finding, SIM_RACE, "count") && finding->cause == SIM_PLAIN_ACCESS)
        return "in the kernel, access the counter only with atomicAdd, and use what that returns";
    if (finding_is(finding, SIM_RACE, "out") || finding_is(finding, SIM_OUT_OF_BOUNDS, "out"))
        return "a kept item's output index is what its own atomicAdd of 1 returns, on a counter "
               "that starts at zero";
    return NULL;
}

const Check check = {.run = run, .advise = advise};
