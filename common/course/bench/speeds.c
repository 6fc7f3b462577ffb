#include "speeds.h"
#include "cases.h"
#include "columns.h"
#include "die.h"

#include <math.h>
#include <stdio.h>
#include <string.h>

static bool is_half_select(const Timing *row)
{
    return equal(row->op, "select") && row->item_bytes == 4 && row->keep_percent == 50;
}

/// The library's select of half of some 4-byte items, at the next length above `items`, or NULL.
static const Timing *next_length(Timings timings, long items)
{
    const Timing *next = NULL;
    for (const Timing *row = timings; row->op; row++)
        if (is_half_select(row) && equal(row->impl, "libcompact") && row->items > items &&
            (!next || row->items < next->items))
            next = row;
    return next;
}

static long most_items(Timings timings)
{
    long items = 0;
    for (const Timing *row; (row = next_length(timings, items));)
        items = row->items;
    return items;
}

static void print_ladder(Timings timings)
{
    static const int widths[] = {20, 10, 10, 10, 24};
    long items = most_items(timings);
    Words steps = NO_WORDS;
    for (const Timing *row = timings; row->op; row++)
        if (is_half_select(row) && row->items == items && strchr(row->impl, '-') == row->impl + 1)
            steps = append(steps, row->impl);

    print_headings(WORDS("Microseconds", "1% kept", "50% kept", "99% kept", "Spread at 50%"),
                   widths);
    for (steps = concat(steps, WORDS("thrust", "cub", "libcompact", "limit")); *steps; steps++) {
        const Timing *at[3];
        for (int i = 0; i < 3; i++)
            at[i] = find_timing(timings, (Timing){"select", *steps, 4, items,
                                                  .keep_percent = (long[]){1, 50, 99}[i]});
        print_row(WORDS(*steps, show_median(at[0]), show_median(at[1]), show_median(at[2]),
                        show_spread(at[1])),
                  widths);
    }
}

static void print_library(Timings timings)
{
    static const int widths[] = {18, 4, COMPARISON_WIDTHS};
    long items = most_items(timings);
    double sum_of_logs = 0;
    int selects = 0;
    print_headings(WORDS("Microseconds", "Kept", COMPARISON_HEADINGS), widths);
    for (const Timing *row = timings; row->op; row++) {
        if (!equal(row->impl, "libcompact") || names_cache(row) ||
            row->items * row->item_bytes / 4 != items)
            continue;
        Words name = WORDS(format("%s, %ld-byte", row->op, row->item_bytes),
                           format("%ld%%", row->keep_percent));
        print_row(concat(name, comparison(timings, row)), widths);
        if (equal(row->op, "select")) {
            sum_of_logs += log(times_cub(timings, row));
            selects++;
        }
    }
    if (selects > 0)
        printf("\nThe geometric mean of the %d selects is %s times CUB.\n", selects,
               show_ratio(exp(sum_of_logs / selects)));
}

static void print_lengths(Timings timings)
{
    static const int widths[] = {18, COMPARISON_WIDTHS};
    print_headings(WORDS("Microseconds", COMPARISON_HEADINGS), widths);
    for (const Timing *row = next_length(timings, 0); row; row = next_length(timings, row->items))
        print_row(
            concat(WORDS(format("%s items", with_commas(row->items))), comparison(timings, row)),
            widths);
}

void print_table(const char *name, Timings timings)
{
    if (equal(name, "ladder"))
        print_ladder(timings);
    else if (equal(name, "library"))
        print_library(timings);
    else if (equal(name, "lengths"))
        print_lengths(timings);
    else if (equal(name, "everyday"))
        print_everyday(timings);
    else if (equal(name, "shapes"))
        print_shapes(timings);
    else if (equal(name, "closest"))
        print_closest(timings);
    else if (equal(name, "h200"))
        print_beside(timings, read_timings(recorded_files("h200")));
    else
        die("speeds are ladder, library, lengths, everyday, shapes, closest or h200, not '%s'",
            name);
}

void print_speeds(Timings timings)
{
    printf("\nThe ladder: selecting from %s int32 items\n\n", with_commas(most_items(timings)));
    print_ladder(timings);
    puts("\nThe library, on as many bytes\n");
    print_library(timings);
    puts("\nThe library at each length: int32 items, half of them kept\n");
    print_lengths(timings);
    puts("\nEveryday lengths: microseconds, and times CUB\n");
    print_everyday(timings);
    puts("\nOther calls, with a cold cache\n");
    print_shapes(timings);
    putchar('\n');
}
