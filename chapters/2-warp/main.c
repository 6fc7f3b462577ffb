// Chapter 2's program: the select. An input of one row also shows a warp's scan and its packing.
#include "program/program.h"
#include "warps.h"

#include <stdio.h>

enum { ROW_ITEMS = 32 };

static void show_scan(Program *program)
{
    unsigned n = program->n;
    unsigned flags[ROW_ITEMS] = {0}, expected[ROW_ITEMS];
    for (unsigned i = 0, kept = 0; i < n; i++) {
        flags[i] = program->items[i] > program->threshold;
        kept += flags[i];
        expected[i] = kept;
    }
    unsigned *d_flags = device_upload("values", flags, n, sizeof *d_flags);
    unsigned *d_sums = device_alloc("sums", n, sizeof *d_sums);
    CUDA_CHECK(scan_rows(d_flags, n, d_sums));

    program_show("flags", (const int32_t *)flags, n);
    program_verify(program, "2-scan", program_holds(program, "sums", d_sums, expected, n));
    DEVICE_FREE(d_flags, d_sums);
}

int main(int argc, char **argv)
{
    (void)argc;
    Program program = program_start(argv, &(ProgramSpec){.summary = "One atomic per warp."});
    unsigned n = program.n;
    int32_t *d_in = device_upload("in", program.items, n, sizeof *d_in);
    int32_t *d_out = program_output(&program, "out", n, sizeof *d_out);
    unsigned *d_count = program_output(&program, "count", 1, sizeof *d_count);

    if (n <= ROW_ITEMS) {
        show_scan(&program);
        CUDA_CHECK(cudaMemset(d_count, 0, sizeof *d_count)); // with no items, there is no row
        CUDA_CHECK(pack_rows(d_in, n, program.threshold, d_out, d_count));
        program_verify(&program, "2-pack",
                       program_holds(&program, "packed", d_out, program.expected, program.kept) &&
                           device_equals(d_count, &program.kept, 1, sizeof *d_count));
    }
    VERIFY_AND_MEASURE(&program, "2-unmerged", select_is_right(&program, d_out, d_count, ANY_ORDER))
        CUDA_CHECK(select_unmerged(d_in, n, program.threshold, d_out, d_count));
    VERIFY_AND_MEASURE(&program, "2-warp", select_is_right(&program, d_out, d_count, ANY_ORDER))
        CUDA_CHECK(select_by_warp(d_in, n, program.threshold, d_out, d_count));
    if (backend_is_simulator() && n > ROW_ITEMS)
        puts("Atomics are counted as written. For a GPU, the compiler aggregates chapter 1's as\n"
             "2-warp does, so only 2-unmerged really performs one atomic per kept item.");

    DEVICE_FREE(d_in);
    return program_finish(&program);
}
