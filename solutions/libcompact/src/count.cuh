/// @file
/// The count for numbers. Order does not matter to a sum, so it needs no ticket and no look-back.
#pragma once

#include <compact/detail/batches.cuh>
#include <compact/detail/look_back.cuh>

namespace compact_detail {

/// Adds a block's count to a word of the scratch, whose high bits count the blocks. The last block
/// to arrive so has the total, and leaves the word at 0 for the next launch. One thread calls it.
__device__ inline void add_to_total(const CompactPlan &plan, unsigned kept)
{
    constexpr uint64_t ONE_BLOCK = 2 * COMPACT_MAX_BYTES;
    uint64_t *word = plan.state_words + 1;
    uint64_t sum = atomicAdd((unsigned long long *)word, ONE_BLOCK + kept) + ONE_BLOCK + kept;
    if (sum / ONE_BLOCK == gridDim.x) {
        *plan.out.count = sum % ONE_BLOCK;
        store_relaxed(word, 0);
    }
}

/// A grid-stride loop over batches. Every warp takes them, warp 0 too.
template <typename Item, typename Choice>
__global__ void count_numbers(CompactPlan plan, Choice choice)
{
    __shared__ TileCounts counts;
    unsigned warps = plan.workers + 1;
    unsigned kept = 0;
    int64_t n = (int64_t)plan.in.length;
    int64_t stride = (int64_t)gridDim.x * warps * plan.part_length;
    int64_t first = (int64_t)(blockIdx.x * warps + warp_index()) * plan.part_length - plan.skew;
    for (; first < n; first += stride)
        kept += __popc(mark_batch(load_batch((const Item *)plan.in.items, first, n), choice));
    kept = warp_sum(kept);
    if (lane_index() == 0)
        counts.of_warp[warp_index()] = kept;
    __syncthreads(); // Every warp has given its count.

    kept = kept_by_warps(&counts, warps);
    if (threadIdx.x == 0)
        add_to_total(plan, kept);
}

} // namespace compact_detail
