// Chapter B's program: the three selects, and on a GPU your timer beside the course's.
#include "backend.h"
#include "buffers.h"
#include "errors.h"
#include "profiling.h"
#include "program/program.h"

#include <stdio.h>

enum { RUNS = 11, H100_PEAK_GIGABYTES_PER_SECOND = 3350 };

static const Select SELECTS[] = {
    {"B-first", ANY_ORDER, .run = select_first},
    {"B-second", ANY_ORDER, .run = select_second},
    {"B-third", ANY_ORDER, .run = select_third},
};

static cudaError_t launch(void *call, cudaStream_t stream)
{
    (void)stream; // it is the default stream, which the selects use
    return select_call(call);
}

static void try_timer(const Program *program, const Select *select)
{
    int device = 0, l2_bytes = 0;
    CUDA_CHECK(cudaGetDevice(&device));
    CUDA_CHECK(cudaDeviceGetAttribute(&l2_bytes, cudaDevAttrL2CacheSize, device));
    int32_t *d_in = device_upload("in", program->items, program->n, sizeof *d_in);
    SelectCall call = {select,
                       d_in,
                       program->n,
                       program->threshold,
                       .d_out = device_alloc("out", program->n, sizeof *d_in),
                       .d_count = device_alloc("count", 1, sizeof(unsigned))};
    Work work = {launch, &call, NULL, device_alloc("spare", 2, (size_t)l2_bytes),
                 2 * (size_t)l2_bytes};

    double microseconds = 0;
    CUDA_CHECK(time_work(work, RUNS, &microseconds));
    printf("%s, by time_work: %.1f microseconds\n", select->name, microseconds);

    CUDA_CHECK(cudaFree(work.d_spare));
    CUDA_CHECK(cudaFree(call.d_count));
    CUDA_CHECK(cudaFree(call.d_out));
    CUDA_CHECK(cudaFree(d_in));
}

int main(int argc, char **argv)
{
    (void)argc;
    Program program = program_start(argv, &(ProgramSpec){.summary = "Three selects to profile."});
    printf("least time at an H100's peak of %d GB/s: %.2f microseconds\n",
           H100_PEAK_GIGABYTES_PER_SECOND,
           least_microseconds(program.n, program.kept, H100_PEAK_GIGABYTES_PER_SECOND));
    if (!backend_is_simulator())
        try_timer(&program, &SELECTS[0]);
    for (size_t i = 0; i < sizeof SELECTS / sizeof *SELECTS; i++)
        program_run_select(&program, &SELECTS[i]);
    return program_finish(&program);
}
