// A worked example: the two textbook scans in shared memory, beside the scan from warp scans.
// Each gives the exclusive scan of a block's flags. To run it: ./course run 3 --example textbook
#include "device/block.cuh"
#include "program/program.h"
#include "sim/sim.h"

#include <stdio.h>
#include <stdlib.h>

enum { BLOCK_THREADS = 512, BANKS = 32 };

// Chapter 2's Kogge-Stone scan, with shared memory instead of shuffles.
static __device__ unsigned hillis_steele(unsigned value)
{
    __shared__ unsigned sums[BLOCK_THREADS];
    unsigned sum = value;
    for (unsigned distance = 1; distance < BLOCK_THREADS; distance *= 2) {
        sums[threadIdx.x] = sum;
        __syncthreads(); // this step's sums are written before any is read
        if (threadIdx.x >= distance)
            sum += sums[threadIdx.x - distance];
        __syncthreads(); // and read before the next step overwrites them
    }
    return sum - value;
}

// The work-efficient scan, for a power of two of values. PADDED leaves a word unused after every
// 32, which avoids bank conflicts by moving nodes that would share a bank into different ones.
template <bool PADDED>
static __device__ unsigned blelloch(unsigned value)
{
    __shared__ unsigned words[BLOCK_THREADS + BLOCK_THREADS / BANKS];
    auto node = [&](unsigned i) -> unsigned & { return words[PADDED ? i + i / BANKS : i]; };
    node(threadIdx.x) = value;

    // Up-sweep: the last node of each pair of adjacent spans gets the sum of both.
    for (unsigned span = 1; span < BLOCK_THREADS; span *= 2) {
        __syncthreads(); // the level below is finished
        unsigned right = 2 * span * (threadIdx.x + 1) - 1;
        if (right < BLOCK_THREADS)
            node(right) += node(right - span);
    }
    if (threadIdx.x == 0) // it has just written the root, so no barrier is needed
        node(BLOCK_THREADS - 1) = 0;

    // Down-sweep: the left span gets the pair's prefix, and the right span that plus the left sum.
    for (unsigned span = BLOCK_THREADS / 2; span > 0; span /= 2) {
        __syncthreads(); // the level above is finished
        unsigned right = 2 * span * (threadIdx.x + 1) - 1;
        if (right < BLOCK_THREADS) {
            unsigned left_sum = node(right - span), before = node(right);
            node(right - span) = before;
            node(right) = before + left_sum;
        }
    }
    __syncthreads(); // the leaves are finished
    return node(threadIdx.x);
}

static __device__ unsigned from_warp_scans(unsigned value)
{
    return block_scan(value).before;
}

template <unsigned SCAN(unsigned)>
__global__ void rank_kernel(const int32_t *in, unsigned n, int32_t threshold, unsigned *ranks)
{
    unsigned i = blockIdx.x * blockDim.x + threadIdx.x;
    unsigned rank = SCAN(i < n && in[i] > threshold);
    if (i < n)
        ranks[i] = rank;
}

static bool ranks_are_right(const Program *program, const unsigned *d_ranks)
{
    unsigned *ranks = (unsigned *)device_download(d_ranks, program->n, sizeof *ranks);
    bool right = true;
    for (unsigned i = 0, kept = 0; i < program->n; i++) {
        if (i % BLOCK_THREADS == 0)
            kept = 0;
        right &= ranks[i] == kept;
        kept += program->items[i] > program->threshold;
    }
    free(ranks);
    return right;
}

template <unsigned SCAN(unsigned)>
static void run(Program *program, const char *name, const int32_t *d_in, unsigned *d_ranks)
{
    unsigned n = program->n, blocks = (n + BLOCK_THREADS - 1) / BLOCK_THREADS;
    VERIFY_AND_MEASURE(program, name, ranks_are_right(program, d_ranks)) {
        if (n > 0)
            rank_kernel<SCAN><<<blocks, BLOCK_THREADS>>>(d_in, n, program->threshold, d_ranks);
        CUDA_CHECK(cudaGetLastError());
    }
    if (backend_is_simulator() && n > 0) {
        SimCounts counts = sim_launch(sim_host_counts().launches - 1)->counts;
        printf("  per block: barriers %llu, bank conflicts %llu\n",
               (unsigned long long)(counts.barriers / blocks),
               (unsigned long long)(counts.bank_conflicts / blocks));
    }
}

int main(int, char **argv)
{
    ProgramSpec spec = {};
    spec.summary = "Four ways to scan a block.";
    spec.simulator_items = 10000;
    Program program = program_start(argv, &spec);
    int32_t *d_in = (int32_t *)device_upload("in", program.items, program.n, sizeof *d_in);
    unsigned *d_ranks = (unsigned *)program_output(&program, "ranks", program.n, sizeof *d_ranks);

    program.op = "tile-scan";
    run<hillis_steele>(&program, "3-hillis-steele", d_in, d_ranks);
    run<blelloch<false>>(&program, "3-blelloch", d_in, d_ranks);
    run<blelloch<true>>(&program, "3-blelloch-padded", d_in, d_ranks);
    run<from_warp_scans>(&program, "3-warp-scans", d_in, d_ranks);

    DEVICE_FREE(d_in);
    return program_finish(&program);
}
