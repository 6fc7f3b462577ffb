// A worked example: a warp-aggregated atomic, written with cooperative groups. Every third thread
// appends its own index to a list. To run it: ./course run 2 --example groups
#include "program/program.h"

#include <cooperative_groups.h>
#include <stdlib.h>

namespace cg = cooperative_groups;

enum { BLOCK_THREADS = 256 };

// Works like atomicAdd(counter, 1). Any subset of a warp may call it, all with the same counter.
static __device__ unsigned aggregated_increment(unsigned *counter)
{
    cg::coalesced_group active = cg::coalesced_threads();
    unsigned first = 0;
    if (active.thread_rank() == 0)
        first = atomicAdd(counter, active.size());
    return active.shfl(first, 0) + active.thread_rank();
}

__global__ void append_kernel(unsigned threads, int32_t *list, unsigned *length)
{
    unsigned thread = blockIdx.x * blockDim.x + threadIdx.x;
    if (thread < threads && thread % 3 == 0)
        list[aggregated_increment(length)] = (int32_t)thread;
}

int main(int, char **argv)
{
    ProgramSpec spec = {};
    spec.summary = "A warp-aggregated atomic from cooperative groups, in --n threads.";
    spec.own_input = true;
    Program program = program_start(argv, &spec);

    unsigned length = 0, expected_length = (program.n + 2) / 3;
    int32_t *expected = (int32_t *)host_alloc(expected_length, sizeof *expected);
    for (unsigned i = 0; i < expected_length; i++)
        expected[i] = (int32_t)(3 * i);

    int32_t *d_list = (int32_t *)device_alloc("list", expected_length, sizeof *d_list);
    unsigned *d_length = (unsigned *)device_upload("length", &length, 1, sizeof length);
    append_kernel<<<program.n / BLOCK_THREADS + 1, BLOCK_THREADS>>>(program.n, d_list, d_length);
    CUDA_CHECK(cudaGetLastError());
    CUDA_CHECK(cudaMemcpy(&length, d_length, sizeof length, cudaMemcpyDeviceToHost));
    int32_t *list = (int32_t *)device_download(d_list, expected_length, sizeof *list);
    DEVICE_FREE(d_list, d_length);

    program_show("list", list, expected_length);
    program_verify(&program, "2-groups",
                   length == expected_length &&
                       reference_same_items(list, expected, length, ANY_ORDER));
    free(list);
    free(expected);
    return program_finish(&program);
}
