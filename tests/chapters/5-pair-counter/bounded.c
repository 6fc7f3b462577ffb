#include "rules.h"

enum { MAX_OVERFLOWING = 1 << 21 }; // larger cases only repeat the exact fit

// What a stray or racing write means in the call in hand.
static const char *stray_write;

static void expect_overflow(Input input, Totals capacity, const char *advice)
{
    Lists lists = make_lists(capacity);
    stray_write = advice;
    CHECK_CALL(fill_lists_bounded(input.on_device, lists));
    stray_write = NULL;
    if (overflow_of(lists) != 1)
        check_fail("overflow not reported", advice,
                   "*overflow should be 1: the capacity is only %u entries and %u items",
                   capacity.entries, capacity.contents);
}

static void check_full_buffers(Input input)
{
    Totals need = totals_of(input.sizes, input.n);
    if (need.entries > 0)
        expect_overflow(input, (Totals){need.entries - 1, need.contents},
                        "here one entry is too many; its index must be tested, and finalize must "
                        "not trust the counter");
    if (need.contents > 0)
        expect_overflow(input, (Totals){need.entries, need.contents - 1},
                        "here one item is too many; test where an entry ends, not where it begins");
    if (need.entries > 1)
        expect_overflow(input, (Totals){need.entries / 3, need.contents / 3},
                        "here many threads overflow at once; none may write its entry, and all "
                        "must set the flag with an atomic");
}

// The sizes add up to 2^32 + n - 4, which a 32-bit total takes for a number that fits. In order of
// arrival, the fourth entry ends at 2^32, and the fifth gets the first one's offset.
static void check_wrapping_half(const Case *c)
{
    int32_t *sizes = check_host_alloc(c->n, sizeof *sizes);
    for (unsigned i = 0; i < c->n; i++)
        sizes[i] = i == 1 || i == 2 ? INT32_MAX : 1;
    expect_overflow(upload_sizes(c, sizes), (Totals){c->n, c->n},
                    "here two sizes are 2^31 - 1, so the counter's high half wraps around to "
                    "offsets that are taken; refuse such an entry before adding it, by a "
                    "test that cannot wrap itself");
}

// Any one entry fits, so only the sum is too long. Entry 8,192 gets the first one's offset.
static void check_wrapping_sum(const Case *c)
{
    enum { LONG_ENTRY = 1 << 19 };
    int32_t *sizes = check_host_alloc(c->n, sizeof *sizes);
    for (unsigned i = 0; i < c->n; i++)
        sizes[i] = LONG_ENTRY;
    expect_overflow(upload_sizes(c, sizes), (Totals){c->n, LONG_ENTRY},
                    "here each entry fits by itself, but their sum passes 2^32, so the high half "
                    "wraps around; refuse an entry if max_entries like it could do that");
}

static void run(const Case *c)
{
    Input input = make_input(c);
    check_lists(input, fill_lists_bounded);
    require_atomics(totals_of(input.sizes, c->n).entries, "an entry that fits needs one atomic");
    if (c->counted || c->n > MAX_OVERFLOWING)
        return;
    check_full_buffers(input);
    if (c->n >= 5 && c->pattern == PATTERN_ALL)
        check_wrapping_half(c);
    if (c->n == COUNTED_CANDIDATES && c->pattern == PATTERN_ALL)
        check_wrapping_sum(c);
}

static const char *advise(const Case *c, const SimFinding *finding)
{
    (void)c;
    return finding->kind == SIM_OUT_OF_BOUNDS || finding->cause == SIM_SAME_SLOT ? stray_write
                                                                                 : NULL;
}

const Check check = {.run = run, .traced_items = 16, .advise = advise, LIST_CASES};
