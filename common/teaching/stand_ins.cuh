// Slow bodies for the functions of common/device that answer exercises. An export puts them into
// the real headers, whose declarations and limits therefore hold for every copy.

__device__ inline unsigned warp_rank(bool keep)
{
    unsigned rank = 0;
    for (unsigned lane = 0; lane < WARP_SIZE; lane++)
        rank += (lane < lane_index()) * __shfl_sync(ALL_LANES, (unsigned)keep, lane);
    return rank;
}

__device__ inline unsigned warp_count(bool keep)
{
    return __shfl_sync(ALL_LANES, warp_rank(keep) + keep, WARP_SIZE - 1);
}

__device__ inline unsigned warp_inclusive_scan(unsigned value)
{
    unsigned sum = 0;
    for (unsigned lane = 0; lane < WARP_SIZE; lane++)
        sum += (lane <= lane_index()) * __shfl_sync(ALL_LANES, value, lane);
    return sum;
}

__device__ inline BlockScan block_scan(unsigned value)
{
    __shared__ unsigned sums[1024], total;
    unsigned sum = value;
    for (unsigned distance = 1; distance < blockDim.x; distance *= 2) {
        sums[threadIdx.x] = sum;
        __syncthreads(); // every sum is written before any is read
        if (threadIdx.x >= distance)
            sum += sums[threadIdx.x - distance];
        __syncthreads(); // every sum is read before it is overwritten
    }
    if (threadIdx.x == blockDim.x - 1 && lane_index() == WARP_SIZE - 1) // it needs whole warps
        total = sum;
    __syncthreads(); // the total is written before it is read
    return {sum - value, total};
}

__device__ inline unsigned block_broadcast(unsigned value)
{
    return block_sum(threadIdx.x == 0 ? value : 0);
}
