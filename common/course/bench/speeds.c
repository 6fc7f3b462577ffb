#include "speeds.h"
#include "die.h"
#include "table.h"

#include <math.h>
#include <stdio.h>

static const double SMALL_LEAD = 1.15;

/// The tables that divide libcompact's cases between them.
enum { LIBRARY, LENGTHS, EVERYDAY, SHAPES, GROUP_COUNT };

static const struct {
    const char *name;
    const char *title;
} GROUPS[] = {
    [LIBRARY] = {"library", "Selects of the whole input"},
    [LENGTHS] = {"lengths", "Selects of shorter inputs"},
    [EVERYDAY] = {"everyday", "Everyday lengths, cold and warm"},
    [SHAPES] = {"shapes", "Other calls"},
};

static bool is_half_select(const Timing *row)
{
    return equal(row->op, "select") && row->item_bytes == 4 && row->keep_percent == 50;
}

/// The length of the whole input, in 4-byte items.
static long most_items(Timings timings)
{
    long items = 0;
    for (const Timing *row = timings; row->op; row++)
        if (is_half_select(row) && row->items > items)
            items = row->items;
    return items;
}

static bool has_whole_input(Timings timings, const Timing *row)
{
    return row->items * row->item_bytes / 4 == most_items(timings);
}

static int group_of(Timings timings, const Timing *row)
{
    if (equal(row->op, "select"))
        return has_whole_input(timings, row) ? LIBRARY : LENGTHS;
    bool of_numbers = row->item_bytes == 4 || row->item_bytes == 8;
    return starts_with(row->op, "select-") && of_numbers ? EVERYDAY : SHAPES;
}

/// Another implementation's time for the same work.
static double time_of(Timings timings, Timing row, const char *impl)
{
    row.impl = impl;
    const Timing *found = find_timing(timings, row);
    if (!found)
        die("the timings lack %s's %s of %ld items", impl, row.op, row.items);
    return found->median;
}

static double times_cub(Timings timings, const Timing *row)
{
    return time_of(timings, *row, "cub") / row->median;
}

/// Rounding down never flatters the library. The small term keeps an exact ratio exact.
static double round_down(double ratio)
{
    return floor(100 * ratio + 1e-9) / 100;
}

static const char *show_spread(const Timing *row)
{
    return format("%s to %s", show_time(row->fastest), show_time(row->slowest));
}

static void print_ladder(Timings timings)
{
    long items = most_items(timings);
    Words rows = WORDS("Microseconds|1% kept|50% kept|99% kept|Spread at 50%");
    Words steps = NO_WORDS;
    for (const Timing *row = timings; row->op; row++)
        if (is_half_select(row) && row->items == items && is_chapters_step(row->impl))
            steps = append(steps, row->impl);
    for (steps = concat(steps, WORDS("thrust", "cub", "libcompact", "limit")); *steps; steps++) {
        const char *cells = *steps;
        const char *spread = "-";
        for (const long *keep = (const long[]){1, 50, 99, 0}; *keep; keep++) {
            const Timing *row =
                find_timing(timings, (Timing){"select", *steps, 4, items, .keep_percent = *keep});
            cells = format("%s|%s", cells, row ? show_time(row->median) : "-");
            if (row && *keep == 50)
                spread = show_spread(row);
        }
        rows = append(rows, format("%s|%s", cells, spread));
    }
    print_table(rows);
}

static bool is_in_table(const char *name, Timings timings, const Timing *row)
{
    if (!equal(row->impl, "libcompact"))
        return false;
    if (equal(name, "headline"))
        return has_whole_input(timings, row) && row->keep_percent == 50 &&
               !ends_with(row->op, "-cold") && !ends_with(row->op, "-warm");
    if (equal(name, "closest"))
        return times_cub(timings, row) < SMALL_LEAD;
    return equal(name, GROUPS[group_of(timings, row)].name);
}

static void print_cases(const char *name, Timings timings)
{
    Words rows =
        WORDS("Microseconds|Items|Kept|libcompact|Its spread|CUB|Limit|Of the limit|Times CUB");
    for (const Timing *row = timings; row->op; row++) {
        if (!is_in_table(name, timings, row))
            continue;
        double limit = time_of(timings, *row, "limit");
        rows = append(rows, format("%s, %ld-byte|%s|%ld%%|%s|%s|%s|%s|%.0f%%|%.2f", row->op,
                                   row->item_bytes, with_commas(row->items), row->keep_percent,
                                   show_time(row->median), show_spread(row),
                                   show_time(time_of(timings, *row, "cub")), show_time(limit),
                                   100 * round_down(limit / row->median),
                                   round_down(times_cub(timings, row))));
    }
    print_table(rows);
}

static void print_summary(Timings timings)
{
    Words rows = WORDS("Times CUB|Cases|Least|Geometric mean|Greatest");
    for (int group = 0; group < GROUP_COUNT; group++) {
        double least = INFINITY, greatest = 0, sum_of_logs = 0;
        int cases = 0;
        for (const Timing *row = timings; row->op; row++) {
            if (!is_in_table(GROUPS[group].name, timings, row))
                continue;
            double lead = times_cub(timings, row);
            least = fmin(least, lead);
            greatest = fmax(greatest, lead);
            sum_of_logs += log(lead);
            cases++;
        }
        if (cases > 0)
            rows = append(rows, format("%s|%d|%.2f|%.2f|%.2f", GROUPS[group].title, cases,
                                       round_down(least), round_down(exp(sum_of_logs / cases)),
                                       round_down(greatest)));
    }
    print_table(rows);
}

bool print_speeds(const char *name, Timings timings)
{
    bool has_cases = equal(name, "headline") || equal(name, "closest");
    for (int group = 0; group < GROUP_COUNT; group++)
        has_cases |= equal(name, GROUPS[group].name);

    if (has_cases)
        print_cases(name, timings);
    else if (equal(name, "ladder"))
        print_ladder(timings);
    else if (equal(name, "summary"))
        print_summary(timings);
    else
        return false;
    return true;
}

void print_all_speeds(Timings timings)
{
    printf("\nThe ladder: selecting from %s int32 items\n\n", with_commas(most_items(timings)));
    print_ladder(timings);
    for (int group = 0; group < GROUP_COUNT; group++) {
        printf("\n%s\n\n", GROUPS[group].title);
        print_cases(GROUPS[group].name, timings);
    }
    puts("\nlibcompact's lead\n");
    print_summary(timings);
    putchar('\n');
}
