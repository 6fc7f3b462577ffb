#include "timings.h"
#include "base/files.h"
#include "die.h"
#include "project/manifest.h"

#include <stdlib.h>

bool is_chapters_step(const char *impl)
{
    return impl[0] && impl[1] == '-';
}

Words recorded_files(const char *gpu)
{
    return find_files(course.root, format("docs/results/%s*.csv", gpu));
}

static const char *cell(Words columns, Words cells, const char *name)
{
    for (; *columns && *cells; columns++, cells++)
        if (equal(trim(*columns), name))
            return trim(*cells);
    die("a row of timings has no %s", name);
}

static Timing read_row(Words columns, Words cells)
{
    return (Timing){
        .op = cell(columns, cells, "op"),
        .impl = cell(columns, cells, "impl"),
        .item_bytes = strtol(cell(columns, cells, "item_bytes"), NULL, 10),
        .items = strtol(cell(columns, cells, "items"), NULL, 10),
        .keep_percent = strtol(cell(columns, cells, "keep_percent"), NULL, 10),
        .median = strtod(cell(columns, cells, "median_us"), NULL),
        .fastest = strtod(cell(columns, cells, "min_us"), NULL),
        .slowest = strtod(cell(columns, cells, "max_us"), NULL),
        .device = cell(columns, cells, "device"),
    };
}

Timings read_timings(Words files)
{
    size_t most = 1;
    for (Words file = files; *file; file++)
        most += count_words(split(read_file(*file), "\n"));
    Timing *timings = host_alloc(most, sizeof *timings);
    for (size_t count = 0; *files; files++) {
        const char *text = read_file(*files);
        Words columns = split(before(text, "\n"), ",");
        for (Words row = split(after(text, "\n"), "\n"); *row; row++) {
            Timing timing = read_row(columns, split(*row, ","));
            const Timing *earlier = find_timing(timings, timing);
            timings[earlier ? (size_t)(earlier - timings) : count++] = timing;
        }
    }
    return timings;
}

const Timing *find_timing(Timings timings, Timing wanted)
{
    for (const Timing *row = timings; row->op; row++)
        if (row->items == wanted.items && row->keep_percent == wanted.keep_percent &&
            row->item_bytes == wanted.item_bytes && equal(row->op, wanted.op) &&
            equal(row->impl, wanted.impl))
            return row;
    return NULL;
}
