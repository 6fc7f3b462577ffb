// Chapter 8's program: four selects that read the input once, each verified and measured.
#include "program/program.h"
#include "single_pass.h"

int main(int argc, char **argv)
{
    (void)argc;
    Program program = program_start(argv, &(ProgramSpec){.summary = "A select in a single pass."});
    unsigned n = program.n;
    int32_t *d_in = device_upload("in", program.items, n, sizeof *d_in);
    int32_t *d_out = program_output(&program, "out", n, sizeof *d_out);
    unsigned *d_count = program_output(&program, "count", 1, sizeof *d_count);
    void *d_scratch = device_alloc("scratch", single_pass_scratch_bytes(n), 1);

    VERIFY_AND_MEASURE(&program, "8-chained", select_is_right(&program, d_out, d_count, STABLE))
        CUDA_CHECK(select_chained(d_in, n, program.threshold, d_out, d_count, d_scratch));
    VERIFY_AND_MEASURE(&program, "8-serial", select_is_right(&program, d_out, d_count, STABLE))
        CUDA_CHECK(select_serial(d_in, n, program.threshold, d_out, d_count, d_scratch));
    VERIFY_AND_MEASURE(&program, "8-window", select_is_right(&program, d_out, d_count, STABLE))
        CUDA_CHECK(select_window(d_in, n, program.threshold, d_out, d_count, d_scratch));
    VERIFY_AND_MEASURE(&program, "8-mend", select_is_right(&program, d_out, d_count, STABLE))
        CUDA_CHECK(select_mended(d_in, n, program.threshold, d_out, d_count, d_scratch));

    DEVICE_FREE(d_in, d_scratch);
    return program_finish(&program);
}
