// Exercise B.2: the first slow select. profiling.h has the contract.
// To profile it: ./course profile B.2      To check it: ./course check B.2
#include "tiles.cuh"

// TODO (about 1 line): read the profile, and name the cause.
const Cause first_cause = UNKNOWN_CAUSE;

// TODO (about 20 lines): these are right, but slow. Only a few of them need to change.
enum { BLOCK_THREADS = 256, THREAD_ITEMS = 16, TILE_ITEMS = BLOCK_THREADS * THREAD_ITEMS };
static __global__ void first_kernel(const int32_t *in, unsigned n, int32_t threshold, int32_t *out,
                                    unsigned *count)
{
    unsigned first = blockIdx.x * TILE_ITEMS + threadIdx.x;
    int32_t items[THREAD_ITEMS];
    unsigned kept = 0;
    for (unsigned i = 0; i < THREAD_ITEMS; i++) {
        items[i] = load_item(in, first + i * BLOCK_THREADS, n, threshold);
        kept += items[i] > threshold;
    }
    BlockScan scan = block_scan(kept);
    unsigned next = reserve_for_block(count, scan.total) + scan.before;
    for (unsigned i = 0; i < THREAD_ITEMS; i++) {
        if (items[i] > threshold)
            out[next++] = items[i];
    }
}

cudaError_t select_first(const int32_t *d_in, unsigned n, int32_t threshold, int32_t *d_out,
                         unsigned *d_count)
{
    return launch_tiles(first_kernel, BLOCK_THREADS, TILE_ITEMS, d_in, n, threshold, d_out,
                        d_count);
}
