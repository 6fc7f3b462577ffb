#include "table.h"
#include "die.h"

#include <math.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

const char *with_commas(long number)
{
    return number < 1000 ? format("%ld", number)
                         : format("%s,%03ld", with_commas(number / 1000), number % 1000);
}

const char *show_time(double time)
{
    return time < 100 ? format("%.1f", time) : with_commas(lround(time));
}

/// All cells but the first stand to the right.
static void print_row(Words cells, const int *widths)
{
    for (size_t i = 0; cells[i]; i++)
        printf("| %*s ", i == 0 ? -widths[i] : widths[i], cells[i]);
    puts("|");
}

void print_table(Words rows)
{
    Words headings = split(*rows, "|");
    int *widths = host_alloc(count_words(headings), sizeof *widths);
    for (Words row = rows; *row; row++) {
        Words cells = split(*row, "|");
        if (count_words(cells) != count_words(headings))
            die("the row '%s' does not fit its table", *row);
        for (size_t i = 0; cells[i]; i++)
            if ((int)strlen(cells[i]) > widths[i])
                widths[i] = (int)strlen(cells[i]);
    }

    print_row(headings, widths);
    for (size_t i = 0; headings[i]; i++)
        printf("|-%s%c", replace(format("%*s", widths[i], ""), " ", "-"), i == 0 ? '-' : ':');
    puts("|");
    while (*++rows)
        print_row(split(*rows, "|"), widths);
    free(widths);
}
