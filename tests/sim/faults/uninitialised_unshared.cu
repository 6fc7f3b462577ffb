// Threads exchange items through an array that lacks __shared__
// fix: declare it __shared__
#include "fault.cuh"

template <bool FAULTY>
__global__ void rotate(unsigned *out)
{
    __shared__ unsigned shared[64];
    unsigned own[64], *slots = FAULTY ? own : shared;
    slots[threadIdx.x] = threadIdx.x;
    __syncthreads();
    out[threadIdx.x] = slots[(threadIdx.x + 1) % blockDim.x]; // finding: uninitialised
}

template <bool FAULTY>
bool run()
{
    Buffer<unsigned> out(64);
    rotate<FAULTY><<<1, 64>>>(out);
    return out.at(9) == 10;
}
