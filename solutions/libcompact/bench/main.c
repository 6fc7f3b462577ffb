// The library's table: libcompact, CUB and the limit. ./course bench adds the chapters' ladder.
#include "backend.h"
#include "cells.h"
#include "errors.h"
#include "measure.h"
#include "options.h"
#include "timing.h"

#include <errno.h>
#include <string.h>
#include <unistd.h>

enum { MAX_BYTES = 1 << 30 };

static void run_cells(size_t bytes, FILE *csv)
{
    Cell cells[MAX_CELLS];
    size_t count = list_cells(bytes, cells);
    Bench *bench = bench_create(bytes, csv != NULL);
    for (size_t i = 0; i < count; i++) {
        if (isatty(STDERR_FILENO))
            fprintf(stderr, "The library's table: cell %zu of %zu\r", i + 1, count);
        Cell cell = cells[i];
        bool on_ladder = cell.op == OP_SELECT && cell.cache == CACHE_DIRTY &&
                         cell.item_bytes == sizeof(int32_t) &&
                         cell.items == bytes / sizeof(int32_t);
        bench_cell(bench, cell, on_ladder, csv);
    }
    bench_destroy(bench);
    fprintf(stderr, "The library's table: all %zu cells match CUB's output\n", count);
}

int main(int argc, char **argv)
{
    (void)argc;
    uint64_t items = MAX_BYTES / sizeof(int32_t);
    bool verify_only = false;
    const Option options[] = {
        {"--n", "ITEMS", "the input's size, in 4-byte items (default 2^28)", .number = &items,
         .min = MIN_ITEMS, .max = (double)items},
        {"--verify", NULL, "time nothing, so that the simulator will do", .flag = &verify_only},
        {0},
    };
    options_parse(argv, "Times libcompact, CUB and the limit, and prints CSV.", options, NULL);
    if (items * sizeof(int32_t) % RECORD_BYTES != 0)
        die("--n must be a multiple of 16, to make whole records");
    backend_start(argv);
    if (backend_is_simulator() && !verify_only)
        die("the simulator has no clock: timing needs a GPU");

    if (!verify_only)
        puts(TIMING_CSV_HEADER);
    run_cells(items * sizeof(int32_t), verify_only ? NULL : stdout);
    if (fflush(stdout) != 0)
        die("cannot write the table: %s", strerror(errno));
    return 0;
}
