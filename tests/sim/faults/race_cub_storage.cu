// CUB's temporary storage is used twice with no barrier between
// fix: used again while it is still in use: put __syncthreads()
#include "fault.cuh"

#include <cub/block/block_scan.cuh>

template <bool FAULTY>
__global__ void scan_twice(int *out)
{
    using Scan = cub::BlockScan<int, 64, cub::BLOCK_SCAN_WARP_SCANS>;
    __shared__ Scan::TempStorage storage;
    int sum = 1;
    for (int round = 0; round < 2; round++) {
        Scan(storage).InclusiveSum(sum, sum); // finding: race
        if (!FAULTY)
            __syncthreads();
    }
    out[threadIdx.x] = sum;
}

template <bool FAULTY>
bool run()
{
    Buffer<int> out(64);
    scan_twice<FAULTY><<<1, 64>>>(out);
    return out.at(63) == 2080;
}
