// The last block writes past the end of the output
// fix: test the index against the length
#include "fault.cuh"

template <bool FAULTY>
__device__ void put(unsigned *out, unsigned index, unsigned n)
{
    if (FAULTY || index < n)
        out[index] = index; // finding: out of bounds
}

template <bool FAULTY>
__global__ void number(unsigned *out, unsigned n)
{
    put<FAULTY>(out, blockIdx.x * blockDim.x + threadIdx.x, n);
}

template <bool FAULTY>
bool run()
{
    Buffer<unsigned> out(100);
    number<FAULTY><<<2, 64>>>(out, 100);
    return out.at(99) == 99;
}
