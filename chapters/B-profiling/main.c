// Chapter B's program: the three selects, and on a GPU your timer beside the course's.
#include "profiling.h"
#include "program/program.h"

#include <stdio.h>

enum { RUNS = 11, H100_PEAK_GIGABYTES_PER_SECOND = 3350 };

// Exercise B.1's timer takes its work as a function and a pointer to that function's arguments.
typedef struct {
    const int32_t *d_in;
    unsigned n;
    int32_t threshold;
    int32_t *d_out;
    unsigned *d_count;
} Arguments;

static cudaError_t launch_first(void *arguments, cudaStream_t stream)
{
    (void)stream; // it is the default stream, which the selects use
    const Arguments *with = arguments;
    return select_first(with->d_in, with->n, with->threshold, with->d_out, with->d_count);
}

static void try_timer(Arguments arguments)
{
    int device = 0, l2_bytes = 0;
    CUDA_CHECK(cudaGetDevice(&device));
    CUDA_CHECK(cudaDeviceGetAttribute(&l2_bytes, cudaDevAttrL2CacheSize, device));
    size_t spare_bytes = 2 * (size_t)l2_bytes;
    Work work = {launch_first, &arguments, NULL, device_alloc("spare", spare_bytes, 1),
                 spare_bytes};

    double microseconds = 0;
    CUDA_CHECK(time_work(work, RUNS, &microseconds));
    printf("B-first, by time_work: %.1f microseconds\n", microseconds);
    DEVICE_FREE(work.d_spare);
}

int main(int argc, char **argv)
{
    (void)argc;
    Program program = program_start(argv, &(ProgramSpec){.summary = "Three selects to profile."});
    unsigned n = program.n;
    int32_t *d_in = device_upload("in", program.items, n, sizeof *d_in);
    int32_t *d_out = program_output(&program, "out", n, sizeof *d_out);
    unsigned *d_count = program_output(&program, "count", 1, sizeof *d_count);

    printf("least time at an H100's peak of %d GB/s: %.2f microseconds\n",
           H100_PEAK_GIGABYTES_PER_SECOND,
           least_microseconds(n, program.kept, H100_PEAK_GIGABYTES_PER_SECOND));
    if (!backend_is_simulator())
        try_timer((Arguments){d_in, n, program.threshold, d_out, d_count});
    VERIFY_AND_MEASURE(&program, "B-first", select_is_right(&program, d_out, d_count, ANY_ORDER))
        CUDA_CHECK(select_first(d_in, n, program.threshold, d_out, d_count));
    VERIFY_AND_MEASURE(&program, "B-second", select_is_right(&program, d_out, d_count, ANY_ORDER))
        CUDA_CHECK(select_second(d_in, n, program.threshold, d_out, d_count));
    VERIFY_AND_MEASURE(&program, "B-third", select_is_right(&program, d_out, d_count, ANY_ORDER))
        CUDA_CHECK(select_third(d_in, n, program.threshold, d_out, d_count));

    DEVICE_FREE(d_in);
    return program_finish(&program);
}
