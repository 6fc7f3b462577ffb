// Exercise 9.2: a tile in shared memory. tuned.h has the contract, and common/device/part.cuh has
// WarpPart. To check it: ./course check 9.2
#include "tile.cuh"

// Fills all PART_ITEMS slots of part.items: with the part's items, and then with `padding`.
// All 32 lanes call it, and may then read any of those slots.
static __device__ void load_padded(WarpPart part, int32_t padding)
{
    if (part.length == PART_ITEMS) {
        for (unsigned i = lane_index(); i < PART_VECTORS; i += WARP_SIZE)
            ((int4 *)part.items)[i] = ((const int4 *)part.from)[i];
    } else {
        for (unsigned i = lane_index(); i < PART_ITEMS; i += WARP_SIZE)
            part.items[i] = i < part.length ? part.from[i] : padding;
    }
    __syncwarp(); // lanes go on to read what others loaded
}

// How many of a padded part's items are above the threshold. All 32 lanes call it, and each gets
// the result.
static __device__ unsigned count_kept(const int32_t *items, int32_t threshold)
{
    unsigned kept = 0;
    for (unsigned row = 0; row < PART_VECTORS; row += WARP_SIZE) {
        int4 v = ((const int4 *)items)[row + lane_index()];
        kept += (v.x > threshold) + (v.y > threshold) + (v.z > threshold) + (v.w > threshold);
    }
    return warp_sum(kept);
}

// Writes a padded part's kept items, in order, from to[0] on. All 32 lanes call it.
static __device__ void scatter(int32_t *to, const int32_t *items, int32_t threshold)
{
    unsigned place = 0;
    for (unsigned row = 0; row < PART_ITEMS; row += WARP_SIZE) {
        int32_t item = items[row + lane_index()];
        unsigned kept_lanes = __ballot_sync(ALL_LANES, item > threshold);
        if (item > threshold)
            to[place + __popc(kept_lanes & lanes_below_me())] = item;
        place += __popc(kept_lanes);
    }
}

TUNED_KERNEL void select_kernel(const int32_t *in, unsigned n, int32_t threshold, int32_t *out,
                                unsigned *count, TileStates states)
{
    Ticket ticket = take_ticket(states);
    WarpPart part = my_part(in, n, ticket.tile);
    unsigned kept = 0;
    if (part.length > 0) {
        load_padded(part, threshold); // an item equal to the threshold is rejected
        kept = count_kept(part.items, threshold);
    }

    uint64_t before = kept_before_warp(states, ticket, kept, count);
    if (kept > 0)
        scatter(out + before, part.items, threshold);
}

cudaError_t select_shared(const int32_t *d_in, unsigned n, int32_t threshold, int32_t *d_out,
                          unsigned *d_count, void *d_scratch)
{
    return launch_tiles(select_kernel, d_in, n, threshold, d_out, d_count, d_scratch);
}
