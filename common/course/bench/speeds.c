#include "speeds.h"
#include "die.h"

#include <math.h>
#include <stdio.h>
#include <string.h>

#define COMPARISON_HEADINGS "libcompact", "Its spread", "CUB", "Limit", "Of the limit", "Times CUB"
#define COMPARISON_WIDTHS 10, 14, 6, 6, 12, 9

static const char *with_commas(long number)
{
    return number < 1000 ? format("%ld", number)
                         : format("%s,%03ld", with_commas(number / 1000), number % 1000);
}

static const char *show_time(double time)
{
    return time < 100 ? format("%.1f", time) : with_commas(lround(time));
}

static const char *show_median(const Timing *row)
{
    return row ? show_time(row->median) : "-";
}

static const char *show_spread(const Timing *row)
{
    return row ? format("%s to %s", show_time(row->fastest), show_time(row->slowest)) : "-";
}

/// Rounding down never flatters the library. The small term keeps an exact ratio exact.
static double round_down(double ratio)
{
    return floor(100 * ratio + 1e-9) / 100;
}

/// All cells but the first stand to the right.
static void print_row(Words cells, const int *widths)
{
    for (size_t i = 0; cells[i]; i++)
        printf("| %*s ", i == 0 ? -widths[i] : widths[i], cells[i]);
    puts("|");
}

static void print_headings(Words headings, const int *widths)
{
    print_row(headings, widths);
    for (size_t i = 0; headings[i]; i++)
        printf("|-%.*s%c", widths[i], "--------------------------------", i == 0 ? '-' : ':');
    puts("|");
}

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

static const Timing *rival(Timings timings, Timing row, const char *impl)
{
    row.impl = impl;
    const Timing *found = find_timing(timings, row);
    if (!found)
        die("the timings lack %s's %s of %ld items", impl, row.op, row.items);
    return found;
}

static Words comparison(Timings timings, const Timing *row)
{
    const Timing *cub = rival(timings, *row, "cub");
    const Timing *limit = rival(timings, *row, "limit");
    return concat(WORDS(show_median(row), show_spread(row), show_median(cub), show_median(limit)),
                  WORDS(format("%.0f%%", 100 * round_down(limit->median / row->median)),
                        format("%.2f", round_down(cub->median / row->median))));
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
        if (!equal(row->impl, "libcompact") || row->items * row->item_bytes / 4 != items)
            continue;
        Words name = WORDS(format("%s, %ld-byte", row->op, row->item_bytes),
                           format("%ld%%", row->keep_percent));
        print_row(concat(name, comparison(timings, row)), widths);
        if (equal(row->op, "select")) {
            sum_of_logs += log(rival(timings, *row, "cub")->median / row->median);
            selects++;
        }
    }
    if (selects > 0)
        printf("\nThe geometric mean of the %d selects is %.2f times CUB.\n", selects,
               round_down(exp(sum_of_logs / selects)));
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
    else
        die("speeds are ladder, library or lengths, not '%s'", name);
}

void print_speeds(Timings timings)
{
    printf("\nThe ladder: selecting from %s int32 items\n\n", with_commas(most_items(timings)));
    print_ladder(timings);
    puts("\nThe library, on as many bytes\n");
    print_library(timings);
    puts("\nThe library at each length: int32 items, half of them kept\n");
    print_lengths(timings);
    putchar('\n');
}
