// Lanes swap through shared memory without `__syncwarp`
// fix: does not wait for the write: put __syncwarp()
#include "fault.cuh"

template <bool FAULTY>
__global__ void swap_with_neighbour(unsigned *out)
{
    __shared__ unsigned slots[32];
    slots[threadIdx.x] = threadIdx.x; // other access
    if (!FAULTY)
        __syncwarp();
    out[threadIdx.x] = slots[threadIdx.x ^ 1]; // finding: race
}

template <bool FAULTY>
bool run()
{
    Buffer<unsigned> out(32);
    swap_with_neighbour<FAULTY><<<1, 32>>>(out);
    return out.at(6) == 7;
}
