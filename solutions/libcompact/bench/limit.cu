// The limit: the time to move a job's bytes when no block depends on another.
#include "cell.h"
#include "errors.h"

#include <math.h>
#include <numeric>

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

// With flags, only the sectors that hold some of a kept item have to be read.
static double bytes_read(const Job *job)
{
    Cell cell = job->cell;
    double items = (double)cell.items;
    if (!has_flags(cell))
        return items * (double)cell.item_bytes;
    size_t bytes = has_columns(cell) ? sizeof(int32_t) : cell.item_bytes;
    double items_in_sector =
        (double)(SECTOR_BYTES + bytes - std::gcd(SECTOR_BYTES, bytes)) / (double)bytes;
    double unwanted = pow(1 - (double)job->kept / items, items_in_sector);
    return items / (cell.op == OP_MASKED ? 8 : 1) +
           items * (double)cell.item_bytes * (1 - unwanted);
}

static void launch_move(const void *d_in, double read, void *d_out, double written,
                        cudaStream_t stream)
{
    uint64_t vectors = (uint64_t)ceil(read / sizeof(uint4));
    move_bytes<<<(vectors + THREADS - 1) / THREADS, THREADS, 0, stream>>>(
        (const uint4 *)d_in, vectors, (uint4 *)d_out, (uint64_t)ldexp(fmin(written / read, 1), 32));
    CUDA_CHECK(cudaGetLastError());
}

void read_through(void *d_buffer, size_t bytes)
{
    launch_move(d_buffer, (double)bytes, d_buffer, 0, nullptr);
}

void run_limit(Job *job)
{
    size_t item_bytes = job->cell.item_bytes;
    if (job->cell.op == OP_PARTITION || job->cell.op == OP_SPLIT) {
        CUDA_CHECK(cudaMemcpyAsync(job->d_out, job->d_in, job->cell.items * item_bytes,
                                   cudaMemcpyDeviceToDevice));
        return;
    }
    if (job->cell.op == OP_INDICES || job->cell.op == OP_RUNS)
        item_bytes = sizeof(uint64_t);
    size_t written = job->cell.op == OP_COUNT ? 0 : job->kept * item_bytes;
    launch_move(job->d_in, bytes_read(job), job->d_out, (double)written, job->stream);
}
