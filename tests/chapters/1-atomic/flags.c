#include "atomic.h"
#include "check/check.h"

static void run(const Case *c)
{
    const int32_t *d_in = check_input("in", c->items, c->n, sizeof *d_in);
    int32_t *d_flags = check_output("flags", c->n, sizeof *d_flags);
    CHECK_CALL(flag_items(d_in, c->n, c->threshold, d_flags));

    int32_t *expected = check_host_alloc(c->n, sizeof *expected);
    for (unsigned i = 0; i < c->n; i++)
        expected[i] = c->items[i] > c->threshold;
    expect_items(d_flags, expected, c->n,
                 c->n > 32 ? "every item needs a thread, so the grid must cover n and the index "
                             "is blockIdx.x * blockDim.x + threadIdx.x"
                           : "every item needs a flag: 1 above the threshold, and 0 otherwise");
    require_on_device(d_in, c->n * sizeof *d_in, d_flags, c->n * sizeof *d_flags);
    require_parallel();
}

static const char *advise(const Case *c, const SimFinding *finding)
{
    (void)c;
    if (finding_is(finding, SIM_OUT_OF_BOUNDS, "flags"))
        return "the last block may have more threads than items, and those must store nothing";
    if (finding_is(finding, SIM_RACE, "flags"))
        return "each thread needs an index of its own, made of both blockIdx.x and threadIdx.x";
    return NULL;
}

const Check check = {.run = run, .traced_items = 40, .advise = advise};
