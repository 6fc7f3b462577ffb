#include "cases.h"
#include "columns.h"

#include <math.h>
#include <stdio.h>

#define CASE_HEADINGS "Microseconds", "Items", "Kept"
#define CASE_WIDTHS 20, 13, 4

static const double SMALL_LEAD = 1.15;

bool names_cache(const Timing *row)
{
    return ends_with(row->op, "-cold") || ends_with(row->op, "-warm");
}

static bool is_ours(const Timing *row)
{
    return equal(row->impl, "libcompact");
}

static bool is_everyday(const Timing *row)
{
    return names_cache(row) && starts_with(row->op, "select") &&
           (row->item_bytes == 4 || row->item_bytes == 8);
}

/// The cells under CASE_HEADINGS.
static Words describe(const Timing *row)
{
    const char *name = format("%s, %ld-byte", replace(row->op, "-cold", ""), row->item_bytes);
    return concat(NO_WORDS,
                  WORDS(name, with_commas(row->items), format("%ld%%", row->keep_percent)));
}

void print_everyday(Timings timings)
{
    static const int widths[] = {20, 12, 12, 12, 12};
    double sum_of_logs = 0;
    int cases = 0;
    print_headings(WORDS("Items", "Cold, 5%", "Cold, 50%", "Warm, 5%", "Warm, 50%"), widths);
    for (const Timing *row = timings; row->op; row++) {
        if (!is_ours(row) || !is_everyday(row) || !equal(row->op, "select-cold") ||
            row->keep_percent != 50)
            continue;
        Words cells =
            append(NO_WORDS, format("%s, %ld-byte", with_commas(row->items), row->item_bytes));
        for (int i = 0; i < 4; i++) {
            Timing wanted = *row;
            wanted.op = i < 2 ? "select-cold" : "select-warm";
            wanted.keep_percent = i % 2 ? 50 : 5;
            const Timing *found = find_timing(timings, wanted);
            double lead = found ? times_cub(timings, found) : 0;
            cells = append(cells,
                           found ? format("%s (%s)", show_median(found), show_ratio(lead)) : "-");
            if (found && row->item_bytes == 4) {
                sum_of_logs += log(lead);
                cases++;
            }
        }
        print_row(cells, widths);
    }
    if (cases > 0)
        printf("\nThe geometric mean of the %d cases of 4 bytes is %s times CUB.\n", cases,
               show_ratio(exp(sum_of_logs / cases)));
}

void print_shapes(Timings timings)
{
    static const int widths[] = {CASE_WIDTHS, COMPARISON_WIDTHS};
    print_headings(WORDS(CASE_HEADINGS, COMPARISON_HEADINGS), widths);
    for (const Timing *row = timings; row->op; row++)
        if (is_ours(row) && names_cache(row) && !is_everyday(row))
            print_row(concat(describe(row), comparison(timings, row)), widths);
}

void print_closest(Timings timings)
{
    static const int widths[] = {CASE_WIDTHS, COMPARISON_WIDTHS};
    print_headings(WORDS(CASE_HEADINGS, COMPARISON_HEADINGS), widths);
    for (const Timing *row = timings; row->op; row++)
        if (is_ours(row) && times_cub(timings, row) < SMALL_LEAD)
            print_row(concat(describe(row), comparison(timings, row)), widths);
}

void print_beside(Timings h100, Timings h200)
{
    static const int widths[] = {CASE_WIDTHS, 6, 9, 6, 9};
    print_headings(WORDS(CASE_HEADINGS, "H100", "Times CUB", "H200", "Times CUB"), widths);
    for (const Timing *row = h100; row->op; row++) {
        const Timing *other = is_ours(row) ? find_timing(h200, *row) : NULL;
        if (!other)
            continue;
        bool is_long = row->items * row->item_bytes / 4 == FULL_ITEMS && row->keep_percent == 50;
        if (is_long || times_cub(h200, other) < SMALL_LEAD)
            print_row(concat(describe(row),
                             WORDS(show_median(row), show_ratio(times_cub(h100, row)),
                                   show_median(other), show_ratio(times_cub(h200, other)))),
                      widths);
    }
}
