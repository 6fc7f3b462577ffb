// Exercise B.3: the second slow select. profiling.h has the contract.
// To profile it: ./course profile B.3      To check it: ./course check B.3
#include "tiles.cuh"

// TODO (about 1 line): read the profile, and name the cause.
const Cause second_cause = UNKNOWN_CAUSE;

// TODO (about 23 lines): these are right, but slow. Only a few of them need to change.
enum { WARPS = 8, ROWS = 128, BLOCK_THREADS = WARPS * WARP_SIZE, TILE_ITEMS = ROWS * WARP_SIZE };
static __global__ void second_kernel(const int32_t *in, unsigned n, int32_t threshold, int32_t *out,
                                     unsigned *count)
{
    __shared__ int32_t tile[WARP_SIZE][ROWS];
    unsigned lane = lane_index(), kept = 0;
    for (unsigned round = 0; round < ROWS / WARPS; round++) {
        unsigned row = round * WARPS + warp_index();
        int32_t item = load_item(in, (blockIdx.x * ROWS + row) * WARP_SIZE + lane, n, threshold);
        tile[lane][row] = item;
        kept += item > threshold;
    }
    BlockScan scan = block_scan(kept);
    unsigned next = reserve_for_block(count, scan.total) + __shfl_sync(ALL_LANES, scan.before, 0);
    for (unsigned round = 0; round < ROWS / WARPS; round++) {
        int32_t item = tile[lane][round * WARPS + warp_index()];
        unsigned kept_lanes = __ballot_sync(ALL_LANES, item > threshold);
        if (item > threshold)
            out[next + __popc(kept_lanes & lanes_below_me())] = item;
        next += __popc(kept_lanes);
    }
}

cudaError_t select_second(const int32_t *d_in, unsigned n, int32_t threshold, int32_t *d_out,
                          unsigned *d_count)
{
    return launch_tiles(second_kernel, BLOCK_THREADS, TILE_ITEMS, d_in, n, threshold, d_out,
                        d_count);
}
