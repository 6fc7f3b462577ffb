#include "timing.h"
#include "backend.h"
#include "buffers.h"
#include "errors.h"

#include <stdlib.h>
#include <time.h>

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

Timer gpu_timer(cudaStream_t stream)
{
    return (Timer){.runs = 11, .stream = stream};
}

Timer prepared_timer(void)
{
    return (Timer){.runs = MOST_TIMED_RUNS, .prepared = true};
}

Timer host_timer(void)
{
    return (Timer){.runs = 3, .on_host = true};
}

static double now_us(void)
{
    struct timespec now;
    clock_gettime(CLOCK_MONOTONIC, &now);
    return 1e6 * (double)now.tv_sec + 1e-3 * (double)now.tv_nsec;
}

static bool next_on_host(Timer *timer, int finished_runs)
{
    if (finished_runs > 0)
        timer->times_us[finished_runs - 1] = now_us() - timer->start_us;
    timer->start_us = now_us();
    return finished_runs < timer->runs;
}

void timer_start(Timer *timer)
{
    CUDA_CHECK(cudaEventRecord(timer->start, timer->stream));
}

// The warm-up is not counted among the runs, so `finished_runs` is -1 before it.
static bool next_on_gpu(Timer *timer, int finished_runs)
{
    if (finished_runs < 0) {
        if (backend_is_simulator())
            die("the simulator has no clock: timing needs a GPU");
        CUDA_CHECK(cudaEventCreate(&timer->start));
        CUDA_CHECK(cudaEventCreate(&timer->stop));
        return true;
    }
    if (finished_runs > 0) {
        float milliseconds = 0;
        CUDA_CHECK(cudaEventRecord(timer->stop, timer->stream));
        CUDA_CHECK(cudaEventSynchronize(timer->stop));
        CUDA_CHECK(cudaEventElapsedTime(&milliseconds, timer->start, timer->stop));
        timer->times_us[finished_runs - 1] = 1e3 * milliseconds;
    }
    if (finished_runs == timer->runs) {
        CUDA_CHECK(cudaEventDestroy(timer->start));
        CUDA_CHECK(cudaEventDestroy(timer->stop));
        return false;
    }
    if (!timer->prepared) {
        flush_l2(timer->stream);
        timer_start(timer);
    }
    return true;
}

bool timer_next(Timer *timer)
{
    int calls = timer->calls++;
    bool more = timer->on_host ? next_on_host(timer, calls) : next_on_gpu(timer, calls - 1);
    if (!more)
        timer->timing = summarise_times(timer->times_us, (size_t)timer->runs);
    return more;
}

double copy_gigabytes_per_second(size_t bytes)
{
    size_t half = (bytes / 512 + 1) * 256; // both halves are aligned
    char *d_bytes = device_alloc("copy", 2, half);
    CUDA_CHECK(cudaMemset(d_bytes, 1, half));
    Timer timer = gpu_timer(NULL);
    while (timer_next(&timer))
        CUDA_CHECK(cudaMemcpyAsync(d_bytes + half, d_bytes, half, cudaMemcpyDeviceToDevice, NULL));
    CUDA_CHECK(cudaFree(d_bytes));
    return 2e-3 * (double)half / timer.timing.median_us;
}
