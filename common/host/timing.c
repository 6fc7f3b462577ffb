#include "timing.h"
#include "backend.h"
#include "buffers.h"
#include "errors.h"

#include <stdlib.h>
#include <time.h>

enum { GPU_RUNS = 11, PREPARED_RUNS = 21, HOST_RUNS = 3 };

static int compare_times(const void *left, const void *right)
{
    double a = *(const double *)left;
    double b = *(const double *)right;
    return (a > b) - (a < b);
}

Timing summarise_times(double *times_us, size_t runs)
{
    qsort(times_us, runs, sizeof *times_us, compare_times);
    return (Timing){times_us[runs / 2], times_us[0], times_us[runs - 1]};
}

void flush_l2(cudaStream_t stream)
{
    int device = 0;
    int l2_bytes = 0;
    CUDA_CHECK(cudaGetDevice(&device));
    CUDA_CHECK(cudaDeviceGetAttribute(&l2_bytes, cudaDevAttrL2CacheSize, device));
    size_t bytes = 2 * (size_t)l2_bytes;
    static void *d_flush; // kept, since cudaFree would wait for the device
    if (!d_flush)
        d_flush = device_alloc("flush", bytes, 1);
    CUDA_CHECK(cudaMemsetAsync(d_flush, 1, bytes, stream));
}

static Timing time_runs(TimedWork *prepare, TimedWork *work, void *context, cudaStream_t stream)
{
    if (backend_is_simulator())
        die("the simulator has no clock: timing needs a GPU");
    cudaEvent_t start = NULL;
    cudaEvent_t stop = NULL;
    CUDA_CHECK(cudaEventCreate(&start));
    CUDA_CHECK(cudaEventCreate(&stop));

    int runs = prepare ? PREPARED_RUNS : GPU_RUNS;
    double times[PREPARED_RUNS];
    work(context);
    for (int run = 0; run < runs; run++) {
        float milliseconds = 0;
        if (prepare)
            prepare(context);
        else
            flush_l2(stream);
        CUDA_CHECK(cudaEventRecord(start, stream));
        work(context);
        CUDA_CHECK(cudaEventRecord(stop, stream));
        CUDA_CHECK(cudaEventSynchronize(stop));
        CUDA_CHECK(cudaEventElapsedTime(&milliseconds, start, stop));
        times[run] = 1e3 * milliseconds;
    }

    CUDA_CHECK(cudaEventDestroy(start));
    CUDA_CHECK(cudaEventDestroy(stop));
    return summarise_times(times, runs);
}

Timing time_on_gpu(TimedWork *work, void *context, cudaStream_t stream)
{
    return time_runs(NULL, work, context, stream);
}

Timing time_after(TimedWork *prepare, TimedWork *work, void *context)
{
    return time_runs(prepare, work, context, NULL);
}

typedef struct {
    char *d_halves;
    size_t half_bytes;
} Copy;

static void copy_half(void *context)
{
    const Copy *copy = context;
    CUDA_CHECK(cudaMemcpyAsync(copy->d_halves + copy->half_bytes, copy->d_halves, copy->half_bytes,
                               cudaMemcpyDeviceToDevice, NULL));
}

double copy_gigabytes_per_second(size_t bytes)
{
    size_t half_bytes = (bytes / 512 + 1) * 256; // both halves are aligned
    Copy copy = {device_alloc("copy", 2, half_bytes), half_bytes};
    CUDA_CHECK(cudaMemset(copy.d_halves, 1, half_bytes));
    double microseconds = time_on_gpu(copy_half, &copy, NULL).median_us;
    CUDA_CHECK(cudaFree(copy.d_halves));
    return 2e-3 * (double)half_bytes / microseconds;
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
    return summarise_times(times, HOST_RUNS);
}
