// A fill is given items for bytes, and the rest goes through shared memory, a copy and a kernel
// says: read of buffer 1, byte 32,
// fix: give it bytes
#include "fault.cuh"

__global__ void reverse(const int *in, int *out)
{
    __shared__ int slots[32];
    slots[threadIdx.x] = in[threadIdx.x]; // finding: uninitialised
    __syncthreads();
    out[threadIdx.x] = slots[31 - threadIdx.x];
}

__global__ void add(const int *item, int *total)
{
    atomicAdd(total, *item);
}

template <bool FAULTY>
bool run()
{
    int *in;
    CHECK(cudaMalloc(&in, 32 * sizeof *in));
    CHECK(cudaMemset(in, 0, FAULTY ? 32 : 32 * sizeof *in));
    Buffer<int> reversed(32), copy(32), total(1);
    reverse<<<1, 32>>>(in, reversed);
    CHECK(cudaMemcpy(copy, reversed, 32 * sizeof *in, cudaMemcpyDeviceToDevice));
    add<<<1, 1>>>(copy + 23, total);
    return total.at(0) == 0;
}
