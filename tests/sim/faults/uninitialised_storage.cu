// CUB's temporary storage is taken by value, so each thread has a copy
// fix: a reference, not a copy
#include "fault.cuh"

#include <cub/block/block_reduce.cuh>

using Reduce = cub::BlockReduce<unsigned, 96>;

template <typename Storage>
__global__ void sum(unsigned *out)
{
    __shared__ Reduce::TempStorage shared;
    Storage storage = shared;
    const unsigned total = Reduce(storage).Sum(threadIdx.x); // finding: uninitialised
    if (threadIdx.x == 0)
        *out = total;
}

template <bool FAULTY>
bool run()
{
    Buffer<unsigned> out(1);
    sum<std::conditional_t<FAULTY, Reduce::TempStorage, Reduce::TempStorage &>><<<1, 96>>>(out);
    return out.at(0) == 95 * 48;
}
