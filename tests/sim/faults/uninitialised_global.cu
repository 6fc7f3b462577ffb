// A counter is never cleared
// fix: cudaMemset
#include "fault.cuh"

__global__ void count_threads(unsigned *count)
{
    atomicAdd(count, 1); // finding: uninitialised
}

template <bool FAULTY>
bool run()
{
    unsigned *count, result;
    CHECK(cudaMalloc(&count, sizeof *count));
    if (!FAULTY)
        CHECK(cudaMemset(count, 0, sizeof *count));
    count_threads<<<2, 32>>>(count);
    CHECK(cudaMemcpy(&result, count, sizeof result, cudaMemcpyDeviceToHost));
    return result == 64;
}
