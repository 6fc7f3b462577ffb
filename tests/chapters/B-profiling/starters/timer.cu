// Exercise B.1: an honest timer. profiling.h has the contract. To check it: ./course check B.1
#include "profiling.h"

#include <stdlib.h>
#include <time.h>

// Returns from the function if a CUDA call fails.
#define TRY(call)                                                                                  \
    do {                                                                                           \
        cudaError_t failure = (call);                                                              \
        if (failure != cudaSuccess)                                                                \
            return failure;                                                                        \
    } while (0)

double least_microseconds(unsigned n, unsigned kept, double gigabytes_per_second)
{
    // TODO (about 2 lines): the bytes that any select must move, divided by the bandwidth.
    return 0;
}

// Sets `times_us[run]` for each run. The two events have been created, and not yet used.
static cudaError_t time_runs(Work work, unsigned runs, cudaEvent_t start, cudaEvent_t stop,
                             double *times_us)
{
    // TODO (about 11 lines): this timer lies, in three ways. Repair it.
    for (unsigned run = 0; run < runs; run++) {
        timespec before, after;
        clock_gettime(CLOCK_MONOTONIC, &before);
        TRY(work.launch(work.context, work.stream));
        clock_gettime(CLOCK_MONOTONIC, &after);
        times_us[run] = 1e6 * (double)(after.tv_sec - before.tv_sec) +
                        1e-3 * (double)(after.tv_nsec - before.tv_nsec);
    }

    return cudaSuccess;
}

static int compare_times(const void *a, const void *b)
{
    return (*(const double *)a > *(const double *)b) - (*(const double *)a < *(const double *)b);
}

cudaError_t time_work(Work work, unsigned runs, double *microseconds)
{
    double times_us[MAX_RUNS] = {0};
    cudaEvent_t start, stop;
    TRY(cudaEventCreate(&start));
    cudaError_t status = cudaEventCreate(&stop);
    if (status == cudaSuccess) {
        status = time_runs(work, runs, start, stop, times_us);
        TRY(cudaEventDestroy(stop));
    }
    TRY(cudaEventDestroy(start));

    qsort(times_us, runs, sizeof *times_us, compare_times);
    *microseconds = times_us[runs / 2];
    return status;
}
