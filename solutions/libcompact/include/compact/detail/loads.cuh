/// @file
/// Cutting the input into parts, one per warp, and loading a part of any size and alignment.
#pragma once

#include "blocks.cuh"

namespace compact_detail {

/// A run of consecutive items that one warp handles.
typedef struct {
    uint64_t first;  ///< The index of its first item.
    unsigned length; ///< Short at the ends of the input, and 0 beyond them.
} Part;

/// Part number `index`, when `n` items are cut into parts of `part_length`. The first part may be
/// `skew` items short, which lets the others start at aligned addresses.
__device__ inline Part part_at(uint64_t index, unsigned part_length, uint64_t n, unsigned skew = 0)
{
    uint64_t first = min(index == 0 ? 0 : index * part_length - skew, n);
    uint64_t end = min((index + 1) * part_length - skew, n);
    return Part{first, (unsigned)(end - first)};
}

/// This warp's part of a tile. Warp 0's is empty.
__device__ inline Part part_of_tile(const CompactPlan &plan, unsigned tile)
{
    uint64_t index = (uint64_t)tile * plan.workers + worker_index();
    Part part = part_at(index, plan.part_length, plan.in.length, plan.skew);
    return Part{part.first, warp_index() == 0 ? 0 : part.length};
}

/// The empty places before a part's first item.
__device__ inline unsigned skew_of(const CompactPlan &plan, Part part)
{
    return part.first == 0 && part.length > 0 ? plan.skew : 0;
}

/// load_vectors as one bulk copy, where the GPU has TMA. A warp may call it once per launch.
__device__ inline void load_vectors_in_bulk(uint4 *to, const uint4 *from, unsigned vectors)
{
#if HAS_BULK_COPY
    __shared__ uint64_t mbarriers[LANES];
    if (lane_index() == 0)
        bulk_load_start(to, from, vectors * VECTOR_BYTES, &mbarriers[warp_index()]);
    __syncwarp(); // The mbarrier is initialized.
    mbarrier_wait(&mbarriers[warp_index()]);
#else
    load_vectors(to, from, vectors);
#endif
}

/// Copies any number of bytes from global to shared memory, where the whole warp may then read
/// them. The two addresses must be equally far past a multiple of 16. All 32 lanes call it, with
/// the same arguments.
template <void LOAD_VECTORS(uint4 *, const uint4 *, unsigned) = load_vectors_in_bulk>
__device__ inline void load_part(void *shared, const void *global, unsigned bytes)
{
    char *to = (char *)shared;
    const char *from = (const char *)global;
    Body body = copy_ragged_ends(to, from, bytes, global);
    if (body.vectors > 0)
        LOAD_VECTORS((uint4 *)(to + body.head), (const uint4 *)(from + body.head), body.vectors);
    __syncwarp(); // Lanes read what others copied.
}

} // namespace compact_detail
