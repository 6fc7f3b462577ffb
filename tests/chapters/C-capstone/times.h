// An answer's time on a GPU, beside CUB's.
#pragma once

#include "rules.h"
#include "timing.h"

typedef struct {
    const Job *job;
    cudaError_t (*call)(const Job *job, void *d_scratch, size_t *scratch_bytes);
    void *d_scratch;
    size_t scratch_bytes;
} Rival;

// The copy stands for the bandwidth limit.
static inline void show_times(Job *job, Rival cub)
{
    call_job(job);
    Timer own = gpu_timer(check_stream()), rival = gpu_timer(NULL);
    while (timer_next(&own))
        CUDA_CHECK(job->call(job));
    CUDA_CHECK(cub.call(cub.job, NULL, &cub.scratch_bytes));
    cub.d_scratch = device_alloc("CUB's scratch", cub.scratch_bytes, 1);
    while (timer_next(&rival))
        CUDA_CHECK(cub.call(cub.job, cub.d_scratch, &cub.scratch_bytes));
    CUDA_CHECK(cudaFree(cub.d_scratch));
    size_t bytes = job->n * sizeof(int32_t) + job->result_bytes;
    check_note("microseconds for %u items: yours %.0f, CUB %.0f, a copy of as many bytes %.0f",
               job->c->n, own.timing.median_us, rival.timing.median_us,
               1e-3 * (double)bytes / copy_gigabytes_per_second(bytes));
}
