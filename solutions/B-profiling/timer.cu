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
    double bytes = ((double)n + kept) * sizeof(int32_t); // each item read, each kept item written
    return bytes / (gigabytes_per_second * 1e3);
}

// Sets `times_us[run]` for each run. The two events have been created, and not yet used.
static cudaError_t time_runs(Work work, unsigned runs, cudaEvent_t start, cudaEvent_t stop,
                             double *times_us)
{
    TRY(work.launch(work.context, work.stream)); // the warm-up, which loads the kernel's code
    for (unsigned run = 0; run < runs; run++) {
        TRY(cudaMemsetAsync(work.d_spare, 0, work.spare_bytes, work.stream)); // flushes L2
        TRY(cudaEventRecord(start, work.stream));
        TRY(work.launch(work.context, work.stream));
        TRY(cudaEventRecord(stop, work.stream));
        TRY(cudaEventSynchronize(stop));
        float milliseconds = 0;
        TRY(cudaEventElapsedTime(&milliseconds, start, stop));
        times_us[run] = 1e3 * milliseconds;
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
