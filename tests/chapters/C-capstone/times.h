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

static inline void call_answer(void *job)
{
    CUDA_CHECK(((const Job *)job)->call(job));
}

static inline void call_rival(void *context)
{
    Rival *rival = context;
    CUDA_CHECK(rival->call(rival->job, rival->d_scratch, &rival->scratch_bytes));
}

// The copy stands for the bandwidth limit.
static inline void show_times(Job *job, Rival cub)
{
    call_job(job);
    double own_us = time_on_gpu(call_answer, job, check_stream()).median_us;
    call_rival(&cub);
    cub.d_scratch = device_alloc("CUB's scratch", cub.scratch_bytes, 1);
    double cub_us = time_on_gpu(call_rival, &cub, NULL).median_us;
    CUDA_CHECK(cudaFree(cub.d_scratch));
    size_t bytes = job->n * sizeof(int32_t) + job->result_bytes;
    check_note("microseconds for %u items: yours %.0f, CUB %.0f, a copy of as many bytes %.0f",
               job->c->n, own_us, cub_us, 1e-3 * (double)bytes / copy_gigabytes_per_second(bytes));
}
