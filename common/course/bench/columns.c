#include "columns.h"
#include "die.h"

#include <math.h>
#include <stdio.h>

const char *with_commas(long number)
{
    return number < 1000 ? format("%ld", number)
                         : format("%s,%03ld", with_commas(number / 1000), number % 1000);
}

static const char *show_time(double time)
{
    return time < 100 ? format("%.1f", time) : with_commas(lround(time));
}

const char *show_median(const Timing *row)
{
    return row ? show_time(row->median) : "-";
}

const char *show_spread(const Timing *row)
{
    return row ? format("%s to %s", show_time(row->fastest), show_time(row->slowest)) : "-";
}

/// Rounding down never flatters the library. The small term keeps an exact ratio exact.
static double round_down(double ratio)
{
    return floor(100 * ratio + 1e-9) / 100;
}

void print_row(Words cells, const int *widths)
{
    for (size_t i = 0; cells[i]; i++)
        printf("| %*s ", i == 0 ? -widths[i] : widths[i], cells[i]);
    puts("|");
}

void print_headings(Words headings, const int *widths)
{
    print_row(headings, widths);
    for (size_t i = 0; headings[i]; i++)
        printf("|-%.*s%c", widths[i], "--------------------------------", i == 0 ? '-' : ':');
    puts("|");
}

static const Timing *rival(Timings timings, Timing row, const char *impl)
{
    row.impl = impl;
    const Timing *found = find_timing(timings, row);
    if (!found)
        die("the timings lack %s's %s of %ld items", impl, row.op, row.items);
    return found;
}

double times_cub(Timings timings, const Timing *row)
{
    return rival(timings, *row, "cub")->median / row->median;
}

const char *show_ratio(double ratio)
{
    return format("%.2f", round_down(ratio));
}

Words comparison(Timings timings, const Timing *row)
{
    const Timing *cub = rival(timings, *row, "cub");
    const Timing *limit = rival(timings, *row, "limit");
    return concat(WORDS(show_median(row), show_spread(row), show_median(cub), show_median(limit)),
                  WORDS(format("%.0f%%", 100 * round_down(limit->median / row->median)),
                        show_ratio(times_cub(timings, row))));
}
