// The limit: the time to move a job's bytes when no block depends on another.
#include "cell.h"
#include "errors.h"

#include <math.h>

constexpr unsigned THREADS = 256;
constexpr unsigned LINE_VECTORS = 128 / sizeof(uint4);
constexpr unsigned SECTOR_BYTES = 32;

// Each block reads a vector for each thread, which on an H100 is faster than several, and writes
// `share` 2^32nds of that, in whole cache lines.
static __global__ void move_bytes(const uint4 *in, uint64_t vectors, uint4 *out, uint64_t share)
{
    uint64_t first = (uint64_t)blockIdx.x * THREADS;
    uint64_t last = min(first + THREADS, vectors);
    if (first + threadIdx.x >= last)
        return;
    uint4 vector = in[first + threadIdx.x];

    uint64_t start = (first * share >> 32) / LINE_VECTORS * LINE_VECTORS;
    uint64_t end = (last * share >> 32) / LINE_VECTORS * LINE_VECTORS;
    if (start + threadIdx.x < end)
        out[start + threadIdx.x] = vector;
    else if (vector.x == 2 && vector.y == 3 && vector.z == 5 && vector.w == 7)
        out[0] = vector; // All but impossible, yet the compiler must keep the load.
}

// With flags, only the sectors that hold a kept item have to be read.
static double bytes_read(const Job *job)
{
    double items = (double)job->cell.items;
    double item_bytes = (double)job->cell.item_bytes;
    if (job->cell.op != OP_FLAGGED)
        return items * item_bytes;
    double unwanted = pow(1 - (double)job->kept / items, SECTOR_BYTES / item_bytes);
    return items + items * item_bytes * (1 - unwanted);
}

void run_limit(void *context)
{
    const Job *job = (const Job *)context;
    size_t item_bytes = job->cell.item_bytes;
    if (job->cell.op == OP_PARTITION) {
        CUDA_CHECK(cudaMemcpyAsync(job->d_out, job->d_in, job->cell.items * item_bytes,
                                   cudaMemcpyDeviceToDevice));
        return;
    }
    double read = bytes_read(job);
    uint64_t vectors = (uint64_t)read / sizeof(uint4);
    uint64_t share = (uint64_t)ldexp((double)(job->kept * item_bytes) / read, 32);
    move_bytes<<<(vectors + THREADS - 1) / THREADS, THREADS>>>((const uint4 *)job->d_in, vectors,
                                                               (uint4 *)job->d_out, share);
    CUDA_CHECK(cudaGetLastError());
}
