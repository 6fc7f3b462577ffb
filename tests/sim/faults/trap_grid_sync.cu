// `grid.sync()` is called in a launch that is not cooperative
// fix: cudaLaunchCooperativeKernel
#include "fault.cuh"

#include <cooperative_groups.h>

__global__ void rotate(unsigned *words, unsigned *out)
{
    words[blockIdx.x] = blockIdx.x;
    cooperative_groups::this_grid().sync(); // finding: trap
    out[blockIdx.x] = words[(blockIdx.x + 1) % gridDim.x];
}

template <bool FAULTY>
bool run()
{
    Buffer<unsigned> words(9), out(9);
    void *arguments[] = {(void *)&words.items, (void *)&out.items};
    if (FAULTY)
        rotate<<<9, 1>>>(words, out);
    else
        CHECK(cudaLaunchCooperativeKernel((void *)rotate, 9, 1, arguments));
    return out.at(7) == 8;
}
