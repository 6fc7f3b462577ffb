// Pairs of threads store to one slot
// fix: two threads store to one slot
#include "fault.cuh"

template <bool FAULTY>
__global__ void keep_even(unsigned *out)
{
    if (FAULTY || threadIdx.x % 2 == 0)
        out[threadIdx.x / 2] = threadIdx.x; // finding: race
}

template <bool FAULTY>
bool run()
{
    Buffer<unsigned> out(32);
    keep_even<FAULTY><<<1, 64>>>(out);
    return out.at(3) == 6;
}
