// Slow bodies for the functions of common/device that answer exercises. An export puts them into
// the real headers, whose declarations and limits therefore hold for every copy.

__device__ inline unsigned warp_rank(bool keep)
{
    unsigned rank = 0;
    for (unsigned lane = 0; lane < WARP_SIZE; lane++)
        rank += __any_sync(ALL_LANES, keep && lane == lane_index()) && lane < lane_index();
    return rank;
}

__device__ inline unsigned warp_count(bool keep)
{
    unsigned count = 0;
    for (unsigned lane = 0; lane < WARP_SIZE; lane++)
        count += __any_sync(ALL_LANES, keep && lane == lane_index());
    return count;
}

__device__ inline unsigned warp_inclusive_scan(unsigned value)
{
    unsigned sum = 0;
    for (unsigned lane = 0; lane < WARP_SIZE; lane++) {
        unsigned other = __shfl_sync(ALL_LANES, value, lane);
        sum += lane <= lane_index() ? other : 0;
    }
    return sum;
}

__device__ inline BlockScan block_scan(unsigned value)
{
    __shared__ unsigned sums[1024], total;
    unsigned sum = value + warp_sum(0); // like the real body, it fails unless all warps are whole
    for (unsigned distance = 1; distance < blockDim.x; distance *= 2) {
        sums[threadIdx.x] = sum;
        __syncthreads(); // every sum is written before any is read
        if (threadIdx.x >= distance)
            sum += sums[threadIdx.x - distance];
        __syncthreads(); // every sum is read before it is overwritten
    }
    if (threadIdx.x == blockDim.x - 1)
        total = sum;
    __syncthreads(); // the total is written before it is read
    return {sum - value, total};
}

__device__ inline unsigned block_broadcast(unsigned value)
{
    return block_sum(threadIdx.x == 0 ? value : 0);
}
