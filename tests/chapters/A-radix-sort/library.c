#include "cases.h"

static const char WRONG_ORDER[] =
    "CUB must be given the caller's range of bits, and sort in the direction asked for";

static void check_keys(const uint32_t *keys, unsigned n, BitRange bits, const uint32_t *expected)
{
    const uint32_t *d_in = check_input("in", keys, n, sizeof *keys);
    uint32_t *d_out = check_output("out", n, sizeof *keys);
    for (TwoCalls call = {.function = "sort_keys"}; check_next_call(&call);)
        call.status = sort_keys(call.d_scratch, &call.bytes, d_in, n, bits, d_out, check_stream());
    expect_keys("sort_keys", d_out, expected, n, bits, WRONG_ORDER);
}

static void check_pairs(const uint32_t *keys, unsigned n, BitRange bits, bool descending)
{
    uint32_t *values = check_host_alloc(n, sizeof *values);
    for (unsigned i = 0; i < n; i++)
        values[i] = i;
    const uint32_t *d_keys = check_input("keys", keys, n, sizeof *keys);
    const uint32_t *d_values = check_input("values", values, n, sizeof *values);
    uint32_t *d_keys_out = check_output("keys_out", n, sizeof *keys);
    uint32_t *d_values_out = check_output("values_out", n, sizeof *values);
    for (TwoCalls call = {.function = "sort_pairs"}; check_next_call(&call);)
        call.status = sort_pairs(call.d_scratch, &call.bytes, d_keys, d_values, n, bits, descending,
                                 d_keys_out, d_values_out, check_stream());

    const uint32_t *expected = sorted(keys, values, n, bits, descending);
    expect_keys("sort_pairs", d_keys_out, expected, n, bits, WRONG_ORDER);
    expect_items(d_values_out, values, n,
                 "a value moves with its key, and keys that tie keep their order");
}

static void check_buffers(const uint32_t *keys, unsigned n, BitRange bits, const uint32_t *expected)
{
    uint32_t *d_keys = check_in_out("keys", keys, n, sizeof *keys);
    uint32_t *d_spare = check_output("spare", n, sizeof *keys);
    uint32_t *d_sorted = NULL;
    TwoCalls call = {.function = "sort_in_buffers"};
    while (check_next_call(&call))
        call.status = sort_in_buffers(call.d_scratch, &call.bytes, d_keys, d_spare, n, bits,
                                      &d_sorted, check_stream());

    static const char ask_cub[] = "the number of passes decides which buffer has the result, and "
                                  "Current() knows only after the sort";
    if (d_sorted != d_keys && d_sorted != d_spare)
        check_fail("no result", ask_cub, "*d_sorted is neither d_keys nor d_spare");
    const uint32_t *d_other = d_sorted == d_keys ? d_spare : d_keys;
    expect_keys("sort_in_buffers", d_sorted, expected, n, bits,
                holds(d_other, expected, n) ? ask_cub : WRONG_ORDER);
    require_at_most("bytes of scratch", call.needed, n * sizeof *keys - 1,
                    "only with a DoubleBuffer can CUB do without a third array of keys");
}

static void run(const Case *c)
{
    BitRange bits = bits_of(c);
    const uint32_t *keys = keys_of(c);
    const uint32_t *expected = sorted(keys, NULL, c->n, bits, false);
    check_keys(keys, c->n, bits, expected);
    check_pairs(keys, c->n, bits, c->pattern % 2 != c->n % 2);
    check_buffers(keys, c->n, bits, expected);
}

// Over about 5,000 keys, CUB sorts with several blocks.
const Check check = {
    .run = run, .counted_items = 10007, .uses_libraries = true, .one_schedule = true};
