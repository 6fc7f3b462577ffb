// Chapter 9's program: the four steps in order, each verified and measured.
#include "program/program.h"
#include "tuned.h"

int main(int argc, char **argv)
{
    (void)argc;
    Program program = program_start(argv, &(ProgramSpec){.summary = "The tuned select, in steps."});
    unsigned n = program.n;
    int32_t *d_in = device_upload("in", program.items, n, sizeof *d_in);
    int32_t *d_out = program_output(&program, "out", n, sizeof *d_out);
    unsigned *d_count = program_output(&program, "count", 1, sizeof *d_count);
    void *d_lines_scratch = device_alloc("scratch", lines_scratch_bytes(n), 1);
    void *d_scratch = device_alloc("scratch", parts_scratch_bytes(n), 1);

    VERIFY_AND_MEASURE(&program, "9-lines", select_is_right(&program, d_out, d_count, STABLE))
        CUDA_CHECK(select_lines(d_in, n, program.threshold, d_out, d_count, d_lines_scratch));
    VERIFY_AND_MEASURE(&program, "9-shared", select_is_right(&program, d_out, d_count, STABLE))
        CUDA_CHECK(select_shared(d_in, n, program.threshold, d_out, d_count, d_scratch));
    VERIFY_AND_MEASURE(&program, "9-packed", select_is_right(&program, d_out, d_count, STABLE))
        CUDA_CHECK(select_packed(d_in, n, program.threshold, d_out, d_count, d_scratch));
    VERIFY_AND_MEASURE(&program, "9-bulk", select_is_right(&program, d_out, d_count, STABLE))
        CUDA_CHECK(select_bulk(d_in, n, program.threshold, d_out, d_count, d_scratch));

    DEVICE_FREE(d_in, d_lines_scratch, d_scratch);
    return program_finish(&program);
}
