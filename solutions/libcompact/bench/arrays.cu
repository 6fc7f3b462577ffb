// Preparing and comparing arrays where they lie: a gigabyte is slow to bring to the host.
#include "buffers.h"
#include "cell.h"
#include "errors.h"

constexpr unsigned THREADS = 256;

static unsigned blocks_for(uint64_t n)
{
    return (unsigned)(n / THREADS + 1);
}

static __global__ void flag_above(const int32_t *in, uint64_t n, int32_t threshold, uint8_t *flags)
{
    uint64_t i = (uint64_t)blockIdx.x * THREADS + threadIdx.x;
    if (i < n)
        flags[i] = in[i] > threshold;
}

static __global__ void mask_above(const int32_t *in, uint64_t n, int32_t threshold, uint8_t *mask)
{
    uint64_t first = 8 * ((uint64_t)blockIdx.x * THREADS + threadIdx.x);
    unsigned bits = 0;
    for (uint64_t i = first; i < min(first + 8, n); i++)
        bits |= (in[i] > threshold) << i % 8;
    if (first < n)
        mask[first / 8] = bits;
}

void write_flags(const Job *job)
{
    auto kernel = job->cell.op == OP_MASKED ? mask_above : flag_above;
    kernel<<<blocks_for(job->cell.items), THREADS>>>((const int32_t *)job->d_in, job->cell.items,
                                                     (int32_t)job->threshold, job->d_flags);
    CUDA_CHECK(cudaGetLastError());
}

static __global__ void find_difference(const char *left, const char *right, size_t bytes,
                                       unsigned *found)
{
    uint64_t i = (uint64_t)blockIdx.x * THREADS + threadIdx.x;
    if (i < bytes && left[i] != right[i])
        atomicOr(found, 1);
}

bool same_on_device(const void *d_left, const void *d_right, size_t bytes)
{
    unsigned found = 0;
    unsigned *d_found = (unsigned *)device_upload("found", &found, 1, sizeof found);
    find_difference<<<blocks_for(bytes), THREADS>>>((const char *)d_left, (const char *)d_right,
                                                    bytes, d_found);
    CUDA_CHECK(cudaGetLastError());
    CUDA_CHECK(cudaMemcpy(&found, d_found, sizeof found, cudaMemcpyDeviceToHost));
    CUDA_CHECK(cudaFree(d_found));
    return !found;
}
