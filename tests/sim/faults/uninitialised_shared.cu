// Totals are summed for warps that do not exist
// fix: none
#include "fault.cuh"

template <bool FAULTY>
__global__ void count_warps(unsigned *out)
{
    __shared__ unsigned totals[32];
    if (threadIdx.x % 32 == 0)
        totals[threadIdx.x / 32] = 1;
    __syncthreads();
    const unsigned total = totals[threadIdx.x % 32]; // finding: uninitialised
    const bool exists = threadIdx.x % 32 < blockDim.x / 32;
    out[threadIdx.x] = __popc(__ballot_sync(FULL_MASK, (FAULTY || exists) && total == 1));
}

template <bool FAULTY>
bool run()
{
    Buffer<unsigned> out(96);
    count_warps<FAULTY><<<1, 96>>>(out);
    return out.at(0) == 3;
}
