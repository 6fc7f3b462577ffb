// A scan reads a neighbour and adds to its own slot in one step
// fix: put __syncthreads() after the read and before the write
#include "fault.cuh"

template <bool FAULTY>
__global__ void scan(unsigned *out)
{
    __shared__ unsigned sums[64];
    sums[threadIdx.x] = 1;
    for (unsigned distance = 1; distance < blockDim.x; distance *= 2) {
        __syncthreads();
        unsigned left = threadIdx.x >= distance ? sums[threadIdx.x - distance] : 0; // other access
        if (!FAULTY)
            __syncthreads();
        sums[threadIdx.x] += left; // finding: race
    }
    out[threadIdx.x] = sums[threadIdx.x];
}

template <bool FAULTY>
bool run()
{
    Buffer<unsigned> out(64);
    scan<FAULTY><<<1, 64>>>(out);
    return out.at(63) == 64;
}
