// A tile of 64 threads swaps its sums without `tile.sync()`
// fix: put __syncthreads() between
#include "fault.cuh"

#include <cooperative_groups.h>
#include <cooperative_groups/reduce.h>

namespace cg = cooperative_groups;

template <bool FAULTY>
__global__ void add_mirrored(unsigned *out)
{
    __shared__ unsigned slots[128];
    const auto tile = cg::tiled_partition<64>(cg::this_thread_block());
    const unsigned sum = cg::reduce(tile, 1U, cg::plus<unsigned>());
    slots[threadIdx.x] = sum; // other access
    if (!FAULTY)
        tile.sync();
    out[threadIdx.x] = slots[threadIdx.x ^ 63]; // finding: race
}

template <bool FAULTY>
bool run()
{
    Buffer<unsigned> out(128);
    add_mirrored<FAULTY><<<1, 128>>>(out);
    return out.at(0) == 64;
}
