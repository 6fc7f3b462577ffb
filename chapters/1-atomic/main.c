// Chapter 1's program: allocate, copy, run, copy back, verify.
#include "atomic.h"
#include "program/program.h"

#include <stdlib.h>

static void run_flags(Program *program, const int32_t *d_in)
{
    unsigned n = program->n;
    int32_t *flags = host_alloc(n, sizeof *flags);
    int32_t *d_flags = NULL;
    CUDA_CHECK(cudaMalloc((void **)&d_flags, n * sizeof *d_flags));

    CUDA_CHECK(flag_items(d_in, n, program->threshold, d_flags));
    CUDA_CHECK(cudaMemcpy(flags, d_flags, n * sizeof *flags, cudaMemcpyDeviceToHost));

    bool right = true;
    for (unsigned i = 0; i < n; i++)
        right &= flags[i] == (program->items[i] > program->threshold);
    program_show("flags", flags, n);
    program_verify(program, "1-flags", right);
    CUDA_CHECK(cudaFree(d_flags));
    free(flags);
}

int main(int argc, char **argv)
{
    (void)argc;
    Program program = program_start(argv, &(ProgramSpec){.summary = "One atomic per item."});

    size_t bytes = program.n * sizeof *program.items;
    int32_t *d_in = NULL;
    CUDA_CHECK(cudaMalloc((void **)&d_in, bytes));
    CUDA_CHECK(cudaMemcpy(d_in, program.items, bytes, cudaMemcpyHostToDevice));
    run_flags(&program, d_in);
    CUDA_CHECK(cudaFree(d_in));

    // Later chapters use these helpers for the same steps. The macro is a loop: it makes the call
    // below it, verifies the result, and then repeats the call to measure it.
    unsigned n = program.n;
    d_in = device_upload("in", program.items, n, sizeof *d_in);
    int32_t *d_out = program_output(&program, "out", n, sizeof *d_out);
    unsigned *d_count = program_output(&program, "count", 1, sizeof *d_count);
    VERIFY_AND_MEASURE(&program, "1-atomic", select_is_right(&program, d_out, d_count, ANY_ORDER))
        CUDA_CHECK(select_atomic(d_in, n, program.threshold, d_out, d_count));
    CUDA_CHECK(cudaFree(d_in));
    return program_finish(&program);
}
