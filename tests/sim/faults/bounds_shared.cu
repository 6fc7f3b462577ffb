// A shared array is one item short
// fix: none
#include "fault.cuh"

template <bool FAULTY>
__global__ void shift(unsigned *out)
{
    __shared__ unsigned slots[FAULTY ? 32 : 33], spare[32];
    spare[threadIdx.x] = 0;
    slots[threadIdx.x + 1] = threadIdx.x; // finding: out of bounds
    __syncwarp();
    out[threadIdx.x] = threadIdx.x ? slots[threadIdx.x] + spare[threadIdx.x ^ 2] : 0;
}

template <bool FAULTY>
bool run()
{
    Buffer<unsigned> out(32);
    shift<FAULTY><<<1, 32>>>(out);
    return out.at(9) == 8;
}
