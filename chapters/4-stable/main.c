// Chapter 4's program: the whole select, and then what each of its passes costs.
#include "program/program.h"
#include "stable.h"

#include <stdio.h>
#include <stdlib.h>

static void show_by_tile(const char *label, const unsigned *d_values, unsigned tiles)
{
    int32_t *values = device_download(d_values, tiles, sizeof *values);
    program_show(label, values, tiles);
    free(values);
}

int main(int argc, char **argv)
{
    (void)argc;
    Program program = program_start(argv, &(ProgramSpec){.summary = "Count, scan and scatter."});
    unsigned n = program.n, tiles = tiles_for(n);
    int32_t *d_in = device_upload("in", program.items, n, sizeof *d_in);
    int32_t *d_out = program_output(&program, "out", n, sizeof *d_out);
    unsigned *d_count = program_output(&program, "count", 1, sizeof *d_count);
    unsigned *d_counts = program_output(&program, "counts", tiles, sizeof *d_counts);
    unsigned *d_offsets = program_output(&program, "offsets", tiles, sizeof *d_offsets);
    void *d_scratch = device_alloc("scratch", select_stable_scratch_bytes(n), 1);

    VERIFY_AND_MEASURE(&program, "4-stable", select_is_right(&program, d_out, d_count, STABLE))
        CUDA_CHECK(select_stable(d_in, n, program.threshold, d_out, d_count, d_scratch));

    if (!program.failed && n > TILE_ITEMS) {
        program.op = "pass";
        puts("4-count, alone:");
        MEASURE(&program, "4-count")
            CUDA_CHECK(count_tiles(d_in, n, program.threshold, d_counts));
        show_by_tile("counts", d_counts, tiles);

        puts("4-scan, alone:");
        MEASURE(&program, "4-scan")
            CUDA_CHECK(scan_counts(d_counts, tiles, d_offsets, d_count));
        show_by_tile("offsets", d_offsets, tiles);

        puts("4-scatter, alone:");
        MEASURE(&program, "4-scatter")
            CUDA_CHECK(scatter_tiles(d_in, n, program.threshold, d_offsets, d_out));
    }

    DEVICE_FREE(d_in, d_scratch);
    return program_finish(&program);
}
