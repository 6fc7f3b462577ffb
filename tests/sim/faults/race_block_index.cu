// An index leaves out the block
// fix: needs blockIdx
#include "fault.cuh"

template <bool FAULTY>
__global__ void twice(unsigned *items)
{
    items[(FAULTY ? 0 : blockIdx.x * blockDim.x) + threadIdx.x] *= 2; // finding: race
}

template <bool FAULTY>
bool run()
{
    Buffer<unsigned> items(64, [](size_t i) { return (unsigned)i + 1; });
    twice<FAULTY><<<2, 32>>>(items);
    return items.at(63) == 128;
}
