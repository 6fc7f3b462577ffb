// Blocks add to a counter without an atomic
// fix: use an atomic
#include "fault.cuh"

template <bool FAULTY>
__global__ void count_blocks(unsigned *count)
{
    if (FAULTY)
        *count += 1; // finding: race
    else
        atomicAdd(count, 1);
}

template <bool FAULTY>
bool run()
{
    Buffer<unsigned> count(1);
    count_blocks<FAULTY><<<8, 1>>>(count);
    return count.at(0) == 8;
}
