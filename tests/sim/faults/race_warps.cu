// Shared memory is used again without a second barrier
// fix: put __syncthreads() after the read and before the write
#include "fault.cuh"

template <bool FAULTY>
__global__ void reverse_twice(unsigned *out)
{
    __shared__ unsigned slots[64];
    slots[threadIdx.x] = threadIdx.x;
    __syncthreads();
    const unsigned once = slots[63 - threadIdx.x]; // other access
    if (!FAULTY)
        __syncthreads();
    slots[threadIdx.x] = once; // finding: race
    __syncthreads();
    out[threadIdx.x] = slots[63 - threadIdx.x];
}

template <bool FAULTY>
bool run()
{
    Buffer<unsigned> out(64);
    reverse_twice<FAULTY><<<1, 64>>>(out);
    return out.at(5) == 5 && out.at(60) == 60;
}
