// The library's table: libcompact, CUB and the limit. ./course bench adds the chapters' ladder.
#include "backend.h"
#include "cells.h"
#include "errors.h"
#include "measure.h"
#include "options.h"
#include "timing.h"

#include <errno.h>
#include <string.h>

enum { MAX_BYTES = 1 << 30 };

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
    measure_cells(items * sizeof(int32_t), verify_only ? NULL : stdout);
    if (fflush(stdout) != 0)
        die("cannot write the table: %s", strerror(errno));
    return 0;
}
