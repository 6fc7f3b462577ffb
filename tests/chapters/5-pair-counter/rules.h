// What every exercise of chapter 5 is held to.
#pragma once

#include "check/check.h"
#include "entries.h"

#include <string.h>

enum { COUNTED_CANDIDATES = 10000, COUNTED_THREADS = 1 << 17, SPARE_THREADS = 300 };

// One size of case has space to spare: as many entries as 5.2 must allow with its longest one.
enum { ROOMY_CANDIDATES = 21, LONGEST_ENTRY = 65537, ROOMY_ENTRIES = UINT32_MAX / LONGEST_ENTRY };

#define LIST_CASES .counted_items = COUNTED_CANDIDATES, .diagnose = diagnose

typedef cudaError_t Fill(Candidates candidates, Lists lists);

// Some candidates, on the host and on the device.
typedef struct {
    const int32_t *sizes;
    unsigned n;
    Candidates on_device;
} Input;

static inline Input upload_sizes(const Case *c, const int32_t *sizes)
{
    Input input = {.sizes = sizes, .n = c->n};
    input.on_device.sizes = check_input("sizes", sizes, c->n, sizeof *sizes);
    input.on_device.count = check_input("count", &c->n, 1, sizeof c->n);
    bool at_bound = c->n > 0 && (c->pattern == PATTERN_ALL || c->pattern == PATTERN_ONE);
    input.on_device.most = at_bound ? c->n : c->counted ? COUNTED_THREADS : c->n + SPARE_THREADS;
    return input;
}

static inline int32_t size_for(const Case *c, unsigned i)
{
    if (c->items[i] <= c->threshold)
        return NO_ENTRY;
    if (c->pattern == PATTERN_ALL && c->n == ROOMY_CANDIDATES && i < 2)
        return i ? LONGEST_ENTRY : 40000; // their sum, and one size, pass 16 bits
    if (c->pattern == PATTERN_ALL)
        return sample_size(i);
    // Empty entries come with every other pattern. The long ones need more than 16 bits of offset.
    unsigned longest = c->pattern == PATTERN_RUNS && c->n <= COUNTED_CANDIDATES ? 40 : 3;
    return (int32_t)(input_bits(c->seed, i) % (longest + 1));
}

static inline Input make_input(const Case *c)
{
    int32_t *sizes = check_host_alloc(c->n, sizeof *sizes);
    for (unsigned i = 0; i < c->n; i++)
        sizes[i] = size_for(c, i);
    return upload_sizes(c, sizes);
}

static inline Lists make_lists(Totals capacity)
{
    Lists lists = {.max_entries = capacity.entries, .max_contents = capacity.contents};
    lists.offsets = check_output("offsets", capacity.entries + 1, sizeof *lists.offsets);
    lists.contents = check_output("contents", capacity.contents, sizeof *lists.contents);
    lists.counter = check_output("counter", 1, sizeof *lists.counter);
    lists.overflow = check_output("overflow", 1, sizeof *lists.overflow);
    return lists;
}

static inline unsigned overflow_of(Lists lists)
{
    return *(const unsigned *)check_result(lists.overflow);
}

static inline unsigned empty_entries(Input input)
{
    unsigned empty = 0;
    for (unsigned i = 0; i < input.n; i++)
        empty += input.sizes[i] == 0;
    return empty;
}

static inline void expect_counter(Input input, Lists lists, Totals totals)
{
    unsigned long long counter = *(const unsigned long long *)check_result(lists.counter);
    if (counter == counter_for(totals))
        return;
    Totals got = {(unsigned)counter, (unsigned)(counter >> 32)};
    const char *advice = "each entry adds 1 to the low half, and its size to the high half";
    if (got.contents == totals.contents && got.entries + empty_entries(input) == totals.entries)
        advice = LIKELY "empty entries are left out, where only NO_ENTRY should be";
    else if (got.contents == 0 && totals.contents > 0)
        advice = "the size must reach the high half, so it is widened to 64 bits before its shift";
    check_fail("wrong counter", advice,
               "(entries, items) should be (%u, %u), but the (low, high) halves are (%u, %u)",
               totals.entries, totals.contents, got.entries, got.contents);
}

static inline void expect_offsets(const unsigned *offsets, Totals totals)
{
    if (offsets[totals.entries] != totals.contents)
        check_fail("no closing offset", "the last entry needs an end: finalize must write it",
                   "offsets[%u] should be %u, the number of items", totals.entries,
                   totals.contents);
    for (unsigned e = 0; e < totals.entries; e++)
        if (offsets[e] == CHECK_POISON_WORD)
            check_fail("wrong offsets", "every entry writes its offset, even an empty one",
                       "offsets[%u] was never written", e);
    unsigned e = first_descent(offsets, totals.entries);
    if (e < totals.entries)
        check_fail(
            "offsets do not ascend",
            "indices and offsets must be handed out in the same order, so one atomic gives both",
            "entry %u begins at %u, and ends at %u", e, offsets[e], offsets[e + 1]);
    if (offsets[0] != 0)
        check_fail("wrong offsets", "an offset counts the items before the entry, without its own",
                   "offsets[0] should be 0, but is %u", offsets[0]);
}

static inline void expect_lists(Input input, Lists lists)
{
    Totals totals = totals_of(input.sizes, input.n);
    if (overflow_of(lists) != 0)
        check_fail(
            "false overflow",
            lists.max_entries == ROOMY_ENTRIES
                ? "an entry may be refused only if its size times max_entries is 2^32 or more"
                : "an entry that ends exactly at the end of an array fits",
            "*overflow is not 0, though there is space for all %u entries and %u items",
            totals.entries, totals.contents);
    expect_counter(input, lists, totals);
    const unsigned *offsets = check_result(lists.offsets);
    const unsigned *contents = check_result(lists.contents);
    expect_offsets(offsets, totals);

    unsigned e = first_wrong_entry(input.sizes, input.n, offsets, contents, totals.entries);
    if (e < totals.entries)
        check_fail("wrong contents",
                   "candidate i writes i, sizes[i] times, at the offset that came with its index",
                   "entry %u, from contents[%u] = %u to contents[%u] = %u, is no candidate's", e,
                   offsets[e], contents[offsets[e]], offsets[e + 1] - 1,
                   contents[offsets[e + 1] - 1]);
}

// Fills lists that are large enough, most of them exactly, and judges them.
static inline void check_lists(Input input, Fill *fill)
{
    Totals totals = totals_of(input.sizes, input.n);
    Totals roomy = {ROOMY_ENTRIES, totals.contents + 7};
    Lists lists = make_lists(input.n == ROOMY_CANDIDATES ? roomy : totals);
    CHECK_CALL(fill(input.on_device, lists));
    expect_lists(input, lists);
    require_on_device(input.on_device.sizes, input.n * sizeof *input.sizes, lists.contents,
                      totals.contents * sizeof *lists.contents);
    require_parallel();
}

// Looks for a grid that has no blocks, or that ends just where the reading of the sizes does.
static inline const char *diagnose(const Case *c)
{
    size_t read = 0;
    for (const CheckAccess *access = check_accesses(); access->buffer; access++)
        if (strcmp(access->buffer, "sizes") == 0 && access->index >= read)
            read = access->index + 1;
    bool is_short = sim_finding_count() > 0 && sim_finding(0)->cause == SIM_EMPTY_GRID;
    for (size_t i = 0; sim_finding_count() == 0 && sim_launch(i); i++)
        is_short |=
            read > 1 && read < c->n && read == sim_launch(i)->blocks * sim_launch(i)->block_threads;
    return is_short ? LIKELY "the grid has fewer than candidates.most threads; *count may equal "
                             "that bound, so round the number of blocks up"
                    : NULL;
}

// One atomic is to spare, for a reset by atomicExch.
static inline void require_atomics(unsigned most, const char *advice)
{
    uint64_t atomics = check_counts().global_atomics;
    require_at_least("global atomics", atomics, most > 0,
                     "this exercise is about taking indices from the pair counter");
    require_at_most("global atomics", atomics, most + 1, advice);
}
