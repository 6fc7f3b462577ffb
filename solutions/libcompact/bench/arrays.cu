// Preparing and comparing arrays where they lie: a gigabyte is slow to bring to the host.
#include "buffers.h"
#include "cell.h"
#include "errors.h"

constexpr unsigned THREADS = 256;

static unsigned blocks_for(uint64_t n)
{
    return (unsigned)(n / THREADS + 1);
}

// Each thread writes one byte, which has the bits of 1 item or of 8.
static __global__ void flag_above(Job job, unsigned items_per_byte)
{
    const int32_t *in = (const int32_t *)job.d_in;
    uint64_t byte = (uint64_t)blockIdx.x * THREADS + threadIdx.x;
    uint64_t first = byte * items_per_byte;
    unsigned bits = 0;
    for (uint64_t i = first; i < min(first + items_per_byte, job.cell.items); i++)
        bits |= (in[i] > (int32_t)job.threshold) << (i - first);
    if (first < job.cell.items)
        job.d_flags[byte] = bits;
}

void write_flags(const Job *job)
{
    flag_above<<<blocks_for(job->cell.items), THREADS>>>(*job, job->cell.op == OP_MASKED ? 8 : 1);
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
