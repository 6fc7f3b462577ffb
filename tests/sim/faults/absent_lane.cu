// A warp sum shuffles from lanes that have left
// fix: no early return
#include "fault.cuh"

template <bool FAULTY>
__global__ void sum(unsigned n, unsigned *out)
{
    if (FAULTY && threadIdx.x >= n)
        return;
    unsigned total = threadIdx.x < n;
    for (int distance = 16; distance > 0; distance /= 2)
        total += __shfl_down_sync(FULL_MASK, total, distance); // finding: absent lane
    if (threadIdx.x == 0)
        *out = total;
}

template <bool FAULTY>
bool run()
{
    Buffer<unsigned> out(1);
    sum<FAULTY><<<1, 32>>>(20, out);
    return out.at(0) == 20;
}
