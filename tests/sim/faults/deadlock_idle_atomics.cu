// An atomic that changes nothing is repeated until it does
// fix: none
#include "fault.cuh"

template <bool FAULTY>
__global__ void maximum(int *best, unsigned rounds)
{
    for (unsigned i = 0; FAULTY || i < rounds; i++)
        if (atomicMax(best, 0) > 0) // finding: deadlock
            break;
}

template <bool FAULTY>
bool run()
{
    Buffer<int> best(1);
    maximum<FAULTY><<<1, 1>>>(best, 70000);
    return best.at(0) == 0;
}
