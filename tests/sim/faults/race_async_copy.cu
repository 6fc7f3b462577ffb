// A thread reads its asynchronous copy before waiting for it
// fix: wait for the copy
#include "fault.cuh"

#include <cuda_pipeline_primitives.h>

template <bool FAULTY>
__global__ void stage(const int *in, int *out)
{
    __shared__ int staged[32];
    __pipeline_memcpy_async(&staged[threadIdx.x], &in[threadIdx.x], sizeof(int)); // other access
    __pipeline_commit();
    if (!FAULTY)
        __pipeline_wait_prior(0);
    out[threadIdx.x] = staged[threadIdx.x]; // finding: race
}

template <bool FAULTY>
bool run()
{
    Buffer<int> in(32, [](size_t i) { return int(i); }), out(32);
    stage<FAULTY><<<1, 32>>>(in, out);
    return out.at(9) == 9;
}
