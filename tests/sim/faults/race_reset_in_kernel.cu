// One block resets a counter that all add to
// fix: set it before the launch
#include "fault.cuh"

template <bool FAULTY>
__global__ void count_blocks(unsigned *count)
{
    if (FAULTY && blockIdx.x == 0)
        *count = 0;      // other access
    atomicAdd(count, 1); // finding: race
}

template <bool FAULTY>
bool run()
{
    Buffer<unsigned> count(1, [](size_t) { return 0U; });
    count_blocks<FAULTY><<<4, 1>>>(count);
    return count.at(0) == 4;
}
