// A worked example: thrust::gather and gather_if, on a stream and from inside a kernel.
// To run it: ./course run 6 --example gather --n 8
#include "inputs.h"
#include "program/program.h"

#include <stdlib.h>
#include <thrust/execution_policy.h>
#include <thrust/gather.h>

enum { UNTOUCHED = -1 }; // what a poisoned output holds

struct Job {
    int32_t *d_in;
    int32_t *d_map;     // out[i] comes from in[map[i]]
    int32_t *d_stencil; // for gather_if, only where this is not 0
    int32_t *d_out;
    unsigned n;
};

// In a kernel, a Thrust call is a serial loop in the calling thread, as thrust::seq says.
__global__ void gather_kernel(Job job)
{
    thrust::gather(thrust::seq, job.d_map, job.d_map + job.n, job.d_in, job.d_out);
}

__global__ void gather_if_kernel(Job job)
{
    thrust::gather_if(thrust::seq, job.d_map, job.d_map + job.n, job.d_stencil, job.d_in,
                      job.d_out);
}

int main(int, char **argv)
try {
    ProgramSpec spec = {};
    spec.summary = "thrust::gather and gather_if, on a stream and from inside a kernel.";
    spec.simulator_items = 2000;
    spec.gpu_items = 1 << 16; // small, because the in-kernel gathers use one thread
    Program program = program_start(argv, &spec);
    program.op = "gather";
    CUDA_CHECK(cudaStreamCreateWithFlags(&program.stream, cudaStreamNonBlocking));
    // par_nosync is par without the final synchronization. A gather returns nothing to the host.
    auto on_stream = thrust::cuda::par_nosync.on(program.stream);

    unsigned n = program.n;
    int32_t *map = (int32_t *)host_alloc(n, sizeof *map);
    int32_t *expected = (int32_t *)host_alloc(n, sizeof *expected);
    for (unsigned i = 0; i < n; i++) {
        map[i] = (int32_t)(input_bits(~program.seed, i) % n);
        expected[i] = program.items[map[i]];
    }
    program_show("map", map, n);
    int32_t *d_in = (int32_t *)device_upload("in", program.items, n, sizeof *d_in);
    int32_t *d_map = (int32_t *)device_upload("map", map, n, sizeof *d_map);
    int32_t *d_out = (int32_t *)program_output(&program, "out", n, sizeof *d_out);
    auto is_right = [&] { return program_holds(&program, "out", d_out, expected, n); };

    VERIFY_AND_MEASURE(&program, "6-gather", is_right())
        thrust::gather(on_stream, d_map, d_map + n, d_in, d_out);
    VERIFY_AND_MEASURE(&program, "6-gather-in-kernel", is_right()) {
        gather_kernel<<<1, 1, 0, program.stream>>>({d_in, d_map, NULL, d_out, n});
        CUDA_CHECK(cudaGetLastError());
    }

    // Where the stencil is 0, the map points outside the input. gather_if must not follow it.
    int32_t *stencil = (int32_t *)host_alloc(n, sizeof *stencil);
    for (unsigned i = 0; i < n; i++) {
        stencil[i] = expected[i] > program.threshold;
        if (!stencil[i]) {
            map[i] = (int32_t)n;
            expected[i] = UNTOUCHED;
        }
    }
    program_show("map", map, n);
    program_show("stencil", stencil, n);
    CUDA_CHECK(cudaMemcpy(d_map, map, n * sizeof *map, cudaMemcpyHostToDevice));
    int32_t *d_stencil = (int32_t *)device_upload("stencil", stencil, n, sizeof *d_stencil);

    VERIFY_AND_MEASURE(&program, "6-gather-if", is_right())
        thrust::gather_if(on_stream, d_map, d_map + n, d_stencil, d_in, d_out);
    VERIFY_AND_MEASURE(&program, "6-gather-if-in-kernel", is_right()) {
        gather_if_kernel<<<1, 1, 0, program.stream>>>({d_in, d_map, d_stencil, d_out, n});
        CUDA_CHECK(cudaGetLastError());
    }

    CUDA_CHECK(cudaStreamDestroy(program.stream));
    DEVICE_FREE(d_in, d_map, d_stencil);
    free(stencil);
    free(expected);
    free(map);
    return program_finish(&program);
} catch (const std::exception &error) {
    die("Thrust failed: %s", error.what());
}
