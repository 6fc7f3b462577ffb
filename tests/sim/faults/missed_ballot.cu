// A full-mask ballot stands in a branch, before a barrier
// fix: move it out of the branch
#include "fault.cuh"

template <bool FAULTY>
__global__ void vote(unsigned n, unsigned *out)
{
    unsigned votes = 0;
    if (!FAULTY || threadIdx.x < n)
        votes = __ballot_sync(FULL_MASK, threadIdx.x < n); // finding: missed sync
    __syncthreads();
    out[threadIdx.x] = votes;
}

template <bool FAULTY>
bool run()
{
    Buffer<unsigned> out(32);
    vote<FAULTY><<<1, 32>>>(8, out);
    return out.at(0) == 0xff;
}
