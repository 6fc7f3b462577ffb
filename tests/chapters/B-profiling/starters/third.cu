// Exercise B.4: the third slow select. profiling.h has the contract.
// To profile it: ./course profile B.4      To check it: ./course check B.4
#include "tiles.cuh"

// TODO (about 1 line): read the profile, and name the cause.
const Cause third_cause = UNKNOWN_CAUSE;

// TODO (about 18 lines): these are right, but slow. Only a few of them need to change.
enum { BLOCK_THREADS = 128, THREAD_ITEMS = 22, TILE_ITEMS = BLOCK_THREADS * THREAD_ITEMS };
static __global__ void third_kernel(const int32_t *in, unsigned n, int32_t threshold, int32_t *out,
                                    unsigned *count)
{
    __shared__ int32_t packed[16][WARP_SIZE * THREAD_ITEMS];
    unsigned first = blockIdx.x * TILE_ITEMS + threadIdx.x, kept = 0;
    for (unsigned i = 0; i < THREAD_ITEMS; i++) {
        int32_t item = load_item(in, first + i * BLOCK_THREADS, n, threshold);
        unsigned kept_lanes = __ballot_sync(ALL_LANES, item > threshold);
        if (item > threshold)
            packed[warp_index()][kept + __popc(kept_lanes & lanes_below_me())] = item;
        kept += __popc(kept_lanes);
    }
    BlockScan scan = block_scan(lane_index() == 0 ? kept : 0);
    unsigned start = reserve_for_block(count, scan.total) + __shfl_sync(ALL_LANES, scan.before, 0);
    for (unsigned i = lane_index(); i < kept; i += WARP_SIZE)
        out[start + i] = packed[warp_index()][i];
}

cudaError_t select_third(const int32_t *d_in, unsigned n, int32_t threshold, int32_t *d_out,
                         unsigned *d_count)
{
    return launch_tiles(third_kernel, BLOCK_THREADS, TILE_ITEMS, d_in, n, threshold, d_out,
                        d_count);
}
