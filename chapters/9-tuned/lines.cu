// Exercise 9.1: one cache line per tile state. tuned.h has the contract, and the pieces are in
// common/device/: look_back.cuh and register_tile.cuh. To check it: ./course check 9.1
#include "device/look_back.cuh"
#include "device/register_tile.cuh"
#include "tuned.h"

enum { BLOCK_THREADS = 256 };

// One block per tile, which it holds in registers as in chapter 8.
static __global__ void select_kernel(const int32_t *in, unsigned n, int32_t threshold, int32_t *out,
                                     unsigned *count, TileStates states)
{
    // TODO (about 8 lines): select one tile with decoupled look-back. One tile also sets *count.
    // The comment on each piece says which threads call it, and which get its result.
}

size_t lines_scratch_bytes(unsigned n)
{
    // TODO (about 2 lines): enough for a layout in which no two words that blocks use to
    // communicate share a cache line.
    return 0;
}

cudaError_t select_lines(const int32_t *d_in, unsigned n, int32_t threshold, int32_t *d_out,
                         unsigned *d_count, void *d_scratch)
{
    // TODO (about 8 lines): describe that layout in a TileStates, prepare the scratch, and launch.
    return cudaSuccess;
}
