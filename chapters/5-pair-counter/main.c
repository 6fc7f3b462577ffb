// Chapter 5's program. Each item above the threshold makes an entry of 1 to 6 items.
#include "entries.h"
#include "program/program.h"

enum { MIN_THREADS = 1 << 18, MAX_CANDIDATES = 1 << 28 };

static bool lists_are_right(const int32_t *sizes, unsigned n, Totals totals, Lists lists)
{
    unsigned *offsets = device_download(lists.offsets, totals.entries + 1, sizeof *offsets);
    unsigned *contents = device_download(lists.contents, totals.contents, sizeof *contents);
    program_show("offsets", (const int32_t *)offsets, totals.entries + 1);
    program_show("contents", (const int32_t *)contents, totals.contents);

    const unsigned long long counter = counter_for(totals);
    const unsigned no_overflow = 0;
    bool right = device_equals(lists.overflow, &no_overflow, 1, sizeof no_overflow) &&
                 device_equals(lists.counter, &counter, 1, sizeof counter) && offsets[0] == 0 &&
                 offsets[totals.entries] == totals.contents &&
                 first_descent(offsets, totals.entries) == totals.entries &&
                 first_wrong_entry(sizes, n, offsets, contents, totals.entries) == totals.entries;
    free(contents);
    free(offsets);
    return right;
}

int main(int argc, char **argv)
{
    (void)argc;
    ProgramSpec spec = {.summary = "Entries of any length.", .simulator_items = 10000};
    Program program = program_start(argv, &spec);
    unsigned n = program.n;
    if (n > MAX_CANDIDATES)
        die("this program takes %d items at most, so that its offsets fit", MAX_CANDIDATES);

    int32_t *sizes = host_alloc(n, sizeof *sizes);
    for (unsigned i = 0; i < n; i++)
        sizes[i] = program.items[i] > program.threshold ? sample_size(i) : NO_ENTRY;
    program_show("sizes", sizes, n);
    int32_t *d_sizes = device_upload("sizes", sizes, n, sizeof *sizes);
    unsigned *d_count = device_upload("count", &n, 1, sizeof n);
    Candidates candidates = {d_sizes, d_count, n > MIN_THREADS ? n : MIN_THREADS};

    Totals totals = totals_of(sizes, n);
    Lists lists = {
        .offsets = program_output(&program, "offsets", totals.entries + 1, sizeof(unsigned)),
        .contents = program_output(&program, "contents", totals.contents, sizeof(unsigned)),
        .counter = program_output(&program, "counter", 1, sizeof(unsigned long long)),
        .overflow = program_output(&program, "overflow", 1, sizeof(unsigned)),
        .max_entries = totals.entries,
        .max_contents = totals.contents,
    };

    program.op = "lists";
    VERIFY_AND_MEASURE(&program, "5-pair", lists_are_right(sizes, n, totals, lists))
        CUDA_CHECK(fill_lists(candidates, lists));
    VERIFY_AND_MEASURE(&program, "5-bounded", lists_are_right(sizes, n, totals, lists))
        CUDA_CHECK(fill_lists_bounded(candidates, lists));
    VERIFY_AND_MEASURE(&program, "5-warp", lists_are_right(sizes, n, totals, lists))
        CUDA_CHECK(fill_lists_by_warp(candidates, lists));

    DEVICE_FREE(d_sizes, d_count);
    free(sizes);
    return program_finish(&program);
}
