// A worked example: an atomic operation that CUDA lacks, built from compare-and-swap. Many threads
// compete for a few slots. To run it: ./course run 1 --example bounded
#include "program/program.h"

#include <stdio.h>

constexpr unsigned BLOCK_THREADS = 256, SLOTS = 100;

// Returns an index that no other thread gets, or `capacity` if none is left.
static __device__ unsigned reserve_bounded(unsigned *counter, unsigned capacity)
{
    unsigned expected = 0; // a guess, because a plain read of the counter would be a race
    while (expected < capacity) {
        unsigned found = atomicCAS(counter, expected, expected + 1);
        if (found == expected)
            break;
        expected = found; // another thread changed the counter, so try again from its value
    }
    return expected;
}

__global__ void claim_kernel(unsigned threads, unsigned *counter, unsigned *claims)
{
    if (blockIdx.x * blockDim.x + threadIdx.x < threads) {
        unsigned slot = reserve_bounded(counter, SLOTS);
        if (slot < SLOTS)
            atomicAdd(&claims[slot], 1); // so that the host would see a slot given out twice
    }
}

int main(int, char **argv)
{
    ProgramSpec spec = {};
    spec.summary = "A counter that never passes a capacity, from atomicCAS. --n threads use it.";
    spec.simulator_items = spec.gpu_items = 1000;
    spec.own_input = true;
    Program program = program_start(argv, &spec);

    unsigned counter = 0, claims[SLOTS] = {};
    unsigned *d_counter = (unsigned *)device_upload("counter", &counter, 1, sizeof counter);
    unsigned *d_claims = (unsigned *)device_upload("claims", claims, SLOTS, sizeof *claims);
    claim_kernel<<<program.n / BLOCK_THREADS + 1, BLOCK_THREADS>>>(program.n, d_counter, d_claims);
    CUDA_CHECK(cudaGetLastError());
    CUDA_CHECK(cudaMemcpy(&counter, d_counter, sizeof counter, cudaMemcpyDeviceToHost));
    CUDA_CHECK(cudaMemcpy(claims, d_claims, sizeof claims, cudaMemcpyDeviceToHost));
    DEVICE_FREE(d_counter, d_claims);

    bool right = counter == (program.n < SLOTS ? program.n : SLOTS);
    for (unsigned slot = 0; slot < SLOTS; slot++)
        right &= claims[slot] == (slot < counter ? 1 : 0);
    printf("%u threads competed for %u slots, and the counter is %u\n", program.n, SLOTS, counter);
    program_verify(&program, "1-bounded", right);
    return program_finish(&program);
}
