// Why the index and the offset cannot come from two counters. Both totals are right, but the
// offsets are out of order. To run it: ./course run 5 --example two_counters
#include "entries.h"
#include "program/program.h"
#include "sim/sim.h"

enum { BLOCK_THREADS = 256, ENTRIES = 10000 };

static __global__ void two_counters_kernel(const int32_t *sizes, unsigned n, Totals *totals,
                                           unsigned *offsets)
{
    unsigned i = blockIdx.x * blockDim.x + threadIdx.x;
    if (i >= n)
        return;
    unsigned index = atomicAdd(&totals->entries, 1);
    unsigned offset = atomicAdd(&totals->contents, sizes[i]); // other threads may add in between
    offsets[index] = offset;
}

// On a GPU, threads overtake each other anyway. The simulator needs a hostile schedule for that.
static void let_threads_overtake(uint64_t seed)
{
    if (!backend_is_simulator())
        return;
    SimOptions options = sim_options();
    options.hostile = true;
    options.seed = seed;
    sim_reset(options);
}

int main(int, char **argv)
{
    ProgramSpec spec = {};
    spec.summary = "Entries from two 32-bit counters.";
    spec.simulator_items = spec.gpu_items = ENTRIES;
    spec.own_input = true;
    Program program = program_start(argv, &spec);
    if (program.input)
        die("this example makes its own sizes, so it has no use for --input");
    let_threads_overtake(program.seed);

    unsigned n = program.n;
    int32_t *sizes = (int32_t *)host_alloc(n, sizeof *sizes);
    for (unsigned i = 0; i < n; i++)
        sizes[i] = sample_size(i);
    Totals totals = {0, 0};
    int32_t *d_sizes = (int32_t *)device_upload("sizes", sizes, n, sizeof *sizes);
    Totals *d_totals = (Totals *)device_upload("totals", &totals, 1, sizeof totals);
    unsigned *d_offsets = (unsigned *)device_alloc("offsets", n, sizeof *d_offsets);

    two_counters_kernel<<<n / BLOCK_THREADS + 1, BLOCK_THREADS>>>(d_sizes, n, d_totals, d_offsets);
    CUDA_CHECK(cudaGetLastError());
    CUDA_CHECK(cudaMemcpy(&totals, d_totals, sizeof totals, cudaMemcpyDeviceToHost));
    unsigned *offsets = (unsigned *)device_download(d_offsets, n, sizeof *offsets);

    program_verify(&program, "both totals",
                   counter_for(totals) == counter_for(totals_of(sizes, n)));
    unsigned descents = 0;
    for (unsigned e = 1; e < n; e++)
        descents += offsets[e] < offsets[e - 1];
    printf("%u of %u entries end before they begin\n", descents, n);

    DEVICE_FREE(d_sizes, d_totals, d_offsets);
    free(offsets);
    free(sizes);
    return program_finish(&program);
}
