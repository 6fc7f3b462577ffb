#include "cases.h"

static bool same_keys(const uint32_t *out, const uint32_t *expected, unsigned n, Order order)
{
    return reference_same_items((const int32_t *)out, (const int32_t *)expected, n, order);
}

static const char *advice_for(const uint32_t *out, const uint32_t *expected, unsigned n, int bit)
{
    unsigned zeros = 0;
    while (zeros < n && (expected[zeros] >> bit & 1) == 0)
        zeros++;
    if (!same_keys(out, expected, zeros, ANY_ORDER))
        return "a key with a 0 goes after the earlier keys with a 0, of every tile";
    if (!same_keys(out + zeros, expected + zeros, n - zeros, ANY_ORDER))
        return "a key with a 1 goes after all keys with a 0, and the earlier keys with a 1";

    bool reversed = same_keys(out, expected, zeros, STABLE);
    for (unsigned i = zeros; i < n; i++)
        reversed &= out[i] == expected[n - 1 - (i - zeros)];
    return reversed ? LIKELY
               "the keys with a 1 are reversed, as by CUB's partition; a sort needs order"
                    : "each part must keep its keys in their order, which an atomic does not";
}

static void run(const Case *c)
{
    // A kept item becomes a key with a 0. Small cases have small keys, for the diagnosis.
    int bit = c->n == 33 ? 31 * (int)(c->pattern % 2) : (int)(c->seed % (c->n <= 32 ? 4 : 32));
    uint32_t *keys = check_host_alloc(c->n, sizeof *keys);
    for (unsigned i = 0; i < c->n; i++) {
        uint32_t others = c->n <= 32 ? i << 4 : (uint32_t)input_bits(c->seed, i) & ~(1U << bit);
        keys[i] = others | (uint32_t)(c->items[i] <= c->threshold) << bit;
    }
    const uint32_t *d_in = check_input("in", keys, c->n, sizeof *keys);
    uint32_t *d_out = check_output("out", c->n, sizeof *keys);
    void *d_scratch = check_output("scratch", split_scratch_bytes(c->n), 1);
    CHECK_STREAM_CALL(split_by_bit(d_in, c->n, bit, d_out, d_scratch, check_stream()));

    BitRange bits = {bit, bit + 1};
    const uint32_t *expected = sorted(keys, NULL, c->n, bits, false);
    if (!holds(d_out, expected, c->n))
        expect_keys("split_by_bit", d_out, expected, c->n, bits,
                    advice_for(check_result(d_out), expected, c->n, bit));
    require_on_device(d_in, c->n * sizeof *keys, d_out, c->n * sizeof *keys);
    require_parallel();
    require_read_at_most(d_in, 2, "one read is for the count; keep the other in a variable");
    require_no_synchronisation();
}

static const char *advise(const Case *c, const SimFinding *finding)
{
    (void)c;
    if (finding_is_about(finding, "out"))
        return "a key's output index counts the earlier keys with the same bit, of every tile, and "
               "for a 1 all of the zeros too; a thread past n has no key";
    if (finding->kind == SIM_ABSENT_LANE || (finding->kind == SIM_UNINITIALISED && finding->shared))
        return "block_scan needs the whole block, so threads past n must not return before it";
    return NULL;
}

const Check check = {.run = run, .counted_items = 10007, .advise = advise};
