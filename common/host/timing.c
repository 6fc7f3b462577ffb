#include "timing.h"
#include "backend.h"
#include "buffers.h"
#include "errors.h"

#include <stdlib.h>
#include <time.h>

enum { GPU_RUNS = 11, HOST_RUNS = 3 };

static int compare_times(const void *left, const void *right)
{
    double a = *(const double *)left;
    double b = *(const double *)right;
    return (a > b) - (a < b);
}

static Timing summarise(double *times, size_t runs)
{
    qsort(times, runs, sizeof *times, compare_times);
    return (Timing){times[runs / 2], times[0], times[runs - 1]};
}

/// Writing this much pushes everything else out of the L2 cache.
static size_t flush_bytes(void)
{
    int device = 0;
    int l2_bytes = 0;
    CUDA_CHECK(cudaGetDevice(&device));
    CUDA_CHECK(cudaDeviceGetAttribute(&l2_bytes, cudaDevAttrL2CacheSize, device));
    return 2 * (size_t)l2_bytes;
}

Timing time_on_gpu(TimedWork *work, void *context, cudaStream_t stream)
{
    if (backend_is_simulator())
        die("the simulator has no clock: timing needs a GPU");
    size_t bytes = flush_bytes();
    void *d_flush = device_alloc("flush", bytes, 1);
    cudaEvent_t start = NULL;
    cudaEvent_t stop = NULL;
    CUDA_CHECK(cudaEventCreate(&start));
    CUDA_CHECK(cudaEventCreate(&stop));

    double times[GPU_RUNS];
    work(context);
    for (int run = 0; run < GPU_RUNS; run++) {
        float milliseconds = 0;
        CUDA_CHECK(cudaMemsetAsync(d_flush, run, bytes, stream));
        CUDA_CHECK(cudaEventRecord(start, stream));
        work(context);
        CUDA_CHECK(cudaEventRecord(stop, stream));
        CUDA_CHECK(cudaEventSynchronize(stop));
        CUDA_CHECK(cudaEventElapsedTime(&milliseconds, start, stop));
        times[run] = 1e3 * milliseconds;
    }

    CUDA_CHECK(cudaEventDestroy(start));
    CUDA_CHECK(cudaEventDestroy(stop));
    CUDA_CHECK(cudaFree(d_flush));
    return summarise(times, GPU_RUNS);
}

static double now_us(void)
{
    struct timespec now;
    clock_gettime(CLOCK_MONOTONIC, &now);
    return 1e6 * (double)now.tv_sec + 1e-3 * (double)now.tv_nsec;
}

Timing time_on_host(TimedWork *work, void *context)
{
    double times[HOST_RUNS];
    for (int run = 0; run < HOST_RUNS; run++) {
        double start = now_us();
        work(context);
        times[run] = now_us() - start;
    }
    return summarise(times, HOST_RUNS);
}
