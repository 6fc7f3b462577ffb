#include "check/library.h"
#include "on_the_cpu.h"
#include "wrappers.h"

enum { BELOW, EQUAL, ABOVE, PARTS };

static void check_two_ways(const Case *c, const int32_t *d_in, int32_t *expected)
{
    int32_t *d_out = check_output("out", c->n, sizeof *d_out);
    unsigned *d_count = check_output("count", 1, sizeof *d_count);
    for (TwoCalls call = {.function = "partition_above"}; check_next_call(&call);)
        call.status = partition_above(call.d_scratch, &call.bytes, d_in, c->n, c->threshold, d_out,
                                      d_count, check_stream());

    unsigned kept = cpu_partition(c->items, c->n, c->threshold, true, expected);
    expect_items(d_count, &kept, 1, "the count is of the items above the threshold");
    expect_items(d_out, expected, c->n,
                 "a partition writes every item: the kept ones, and then the others reversed");
}

static void check_three_ways(const Case *c, const int32_t *d_in, int32_t *expected)
{
    static const char *const names[PARTS] = {"below", "equal", "above"};
    int32_t *d_out[PARTS];
    for (int part = 0; part < PARTS; part++)
        d_out[part] = check_output(names[part], c->n, sizeof *d_in);
    unsigned *d_counts = check_output("counts", 2, sizeof *d_counts);
    for (TwoCalls call = {.function = "partition_around"}; check_next_call(&call);)
        call.status =
            partition_around(call.d_scratch, &call.bytes, d_in, c->n, c->threshold, d_out[BELOW],
                             d_out[EQUAL], d_out[ABOVE], d_counts, check_stream());

    const char *advice = "an item goes to the first part whose functor accepts it, or to the third";
    const int64_t starts[] = {INT32_MIN, c->threshold, c->threshold + 1LL, INT32_MAX + 1LL};
    unsigned counts[PARTS];
    for (int part = 0; part < PARTS; part++) {
        counts[part] = cpu_between(c->items, c->n, starts[part], starts[part + 1] - 1, expected);
        expect_items(d_out[part], expected, counts[part], advice);
        expect_untouched(d_out[part], counts[part], advice);
    }
    if (c->n > 0)
        expect_items(d_counts, counts, 2, "the counts are of the first two parts");
}

static void run(const Case *c)
{
    const int32_t *d_in = check_input("in", c->items, c->n, sizeof *d_in);
    int32_t *expected = check_host_alloc(c->n, sizeof *expected);
    check_two_ways(c, d_in, expected);
    check_three_ways(c, d_in, expected);
}

const Check check = {.run = run, .uses_libraries = true, .one_schedule = true};
