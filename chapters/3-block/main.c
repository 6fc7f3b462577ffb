// Chapter 3's program: the select. An input of one tile also shows the block scan of its flags.
#include "blocks.h"
#include "program/program.h"

#include <stdio.h>

enum { TILE_ITEMS = 128, WARP_SIZE = 32 };

static void show_by_warp(const unsigned *before, unsigned n)
{
    for (unsigned first = 0; first < n; first += WARP_SIZE) {
        char label[24];
        snprintf(label, sizeof label, "warp %u", first / WARP_SIZE);
        unsigned lanes = n - first < WARP_SIZE ? n - first : WARP_SIZE;
        program_show(label, (const int32_t *)before + first, lanes);
    }
}

static void show_scan(Program *program)
{
    unsigned n = program->n;
    unsigned flags[TILE_ITEMS] = {0}, expected[TILE_ITEMS], before[TILE_ITEMS], total[TILE_ITEMS];
    for (unsigned i = 0; i < n; i++)
        flags[i] = program->items[i] > program->threshold;
    reference_exclusive_scan(flags, n, expected);

    unsigned *d_flags = device_upload("values", flags, n, sizeof *d_flags);
    unsigned *d_before = device_alloc("before", n, sizeof *d_before);
    unsigned *d_total = device_alloc("total", n, sizeof *d_total);
    CUDA_CHECK(scan_tiles(d_flags, n, TILE_ITEMS, d_before, d_total));
    CUDA_CHECK(cudaMemcpy(before, d_before, n * sizeof *before, cudaMemcpyDeviceToHost));
    CUDA_CHECK(cudaMemcpy(total, d_total, n * sizeof *total, cudaMemcpyDeviceToHost));

    bool right = true;
    for (unsigned i = 0; i < n; i++)
        right &= before[i] == expected[i] && total[i] == program->kept;
    show_by_warp(before, n);
    program_verify(program, "3-scan", right);
    DEVICE_FREE(d_flags, d_before, d_total);
}

int main(int argc, char **argv)
{
    (void)argc;
    Program program = program_start(argv, &(ProgramSpec){.summary = "One atomic per block."});
    unsigned n = program.n;
    int32_t *d_in = device_upload("in", program.items, n, sizeof *d_in);
    int32_t *d_out = program_output(&program, "out", n, sizeof *d_out);
    unsigned *d_count = program_output(&program, "count", 1, sizeof *d_count);

    if (n <= TILE_ITEMS)
        show_scan(&program);
    VERIFY_AND_MEASURE(&program, "3-block", select_is_right(&program, d_out, d_count, ANY_ORDER))
        CUDA_CHECK(select_by_block(d_in, n, program.threshold, d_out, d_count));

    DEVICE_FREE(d_in);
    return program_finish(&program);
}
