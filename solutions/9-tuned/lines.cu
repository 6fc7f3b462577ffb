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
    Ticket ticket = take_ticket(states);
    Tile tile = load_tile(in, n, threshold, ticket.tile);

    unsigned before = warp_index() == 0 ? kept_before_tile(states, ticket, tile.kept) : 0;
    before = block_broadcast(before);

    store_tile(out + before, tile, threshold);
    if (ticket.tile == gridDim.x - 1 && threadIdx.x == 0)
        *count = before + tile.kept;
}

size_t lines_scratch_bytes(unsigned n)
{
    size_t lines = 1 + tile_count(n, BLOCK_THREADS); // the first is the ticket counter's
    return lines * LINE_BYTES;
}

cudaError_t select_lines(const int32_t *d_in, unsigned n, int32_t threshold, int32_t *d_out,
                         unsigned *d_count, void *d_scratch)
{
    unsigned stride = LINE_BYTES / sizeof(uint64_t);
    TileStates states = {(uint64_t *)d_scratch, stride};
    cudaError_t status = cudaMemset(d_scratch, 0, lines_scratch_bytes(n));
    if (status != cudaSuccess)
        return status;

    unsigned tiles = tile_count(n, BLOCK_THREADS);
    select_kernel<<<tiles, BLOCK_THREADS>>>(d_in, n, threshold, d_out, d_count, states);
    return cudaGetLastError();
}
