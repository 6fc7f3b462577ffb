// Dynamic shared memory is sized in items
// fix: third argument is in bytes
#include "fault.cuh"

__global__ void reverse(unsigned *out)
{
    extern __shared__ unsigned slots[];
    slots[threadIdx.x] = threadIdx.x; // finding: out of bounds
    __syncthreads();
    out[threadIdx.x] = slots[63 - threadIdx.x];
}

template <bool FAULTY>
bool run()
{
    Buffer<unsigned> out(64);
    reverse<<<1, 64, FAULTY ? 64 : 64 * sizeof(unsigned)>>>(out);
    return out.at(0) == 63;
}
