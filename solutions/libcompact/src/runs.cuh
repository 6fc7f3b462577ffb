/// @file
/// The lengths of runs. Each is the distance from one head to the next, so a tile needs to know
/// only one thing more: the last head before it. Tiles publish their last heads beside their
/// counts.
#pragma once

#include <compact/detail/pipeline.cuh>

namespace compact_detail {

/// The epoch's base plus 1 more than the place of a tile's last head, or plus 0 if it has none.
__device__ inline uint64_t *last_head_of(const CompactPlan &plan, unsigned tile)
{
    return state_of(plan.scratch, tile) + 2;
}

/// Adds the lengths to a mover of heads.cuh. A tile writes those of the runs that end in it.
template <typename Mover>
struct RunMover : Mover {
    void *lengths;         ///< NULL if they are not wanted.
    unsigned length_bytes; ///< 4 or 8.

    __device__ void pack(const CompactPlan &plan, const Turn &turn,
                         const typename Mover::Held &held) const
    {
        Mover::pack(plan, turn, held);
        if (!lengths)
            return;
        Mover::pack_places(plan, turn, held);
        unsigned kept = turn.kept_by_first(plan.workers);
        bool is_last = turn.kept_by_first(worker_index() + 1) == kept &&
                       (turn.kept_by[worker_index()] > 0 || worker_index() == 0);
        __syncwarp(); // Lane 0 reads what another has packed.
        if (is_last && lane_index() == 0)
            store_word(last_head_of(plan, turn.tile.index),
                       block_schedule().base +
                           (kept ? Mover::places(plan, turn)[kept - 1] + 1 : 0));
    }

    template <typename Length>
    __device__ void store_lengths(const CompactPlan &plan, const Turn &turn) const
    {
        const uint16_t *places = Mover::places(plan, turn);
        Length *out = (Length *)lengths;
        store_each<4>(out + turn.prefix, min(turn.written, max(turn.kept, 1U) - 1),
                      {worker_index(), plan.workers},
                      [&](unsigned i) { return (unsigned)(places[i + 1] - places[i]); });
        if (worker_index() != plan.workers - 1 || lane_index() != 0)
            return;

        // Run -1 wraps round, and so is past any capacity.
        auto end_run = [&](uint64_t run, uint64_t head, uint64_t end) {
            if (run < plan.out.capacity)
                out[run] = (Length)(end - head);
        };
        uint64_t head = turn.carry;
        if (turn.kept > 0) {
            end_run(turn.prefix - 1, head, turn.tile.first + places[0]);
            head = turn.tile.first + places[turn.kept - 1];
        }
        if (turn.tile.index == block_schedule().last_tile)
            end_run(turn.prefix + turn.kept - 1, head, plan.in.length);
    }

    __device__ void store(const CompactPlan &plan, const Turn &turn) const
    {
        Mover::store(plan, turn);
        if (lengths && length_bytes == sizeof(uint32_t))
            store_lengths<uint32_t>(plan, turn);
        else if (lengths)
            store_lengths<uint64_t>(plan, turn);
    }
};

/// The lengths are padded too.
template <typename Mover>
__device__ inline CompactColumn other_output(const RunMover<Mover> &mover, unsigned i)
{
    return {nullptr, i == 0 ? mover.lengths : nullptr, mover.length_bytes};
}

/// Finds the index of the last head before each of a block's tiles. It searches backward, a tile
/// for each lane, but not among the tiles that it has already searched.
template <typename Mover>
struct Follower<RunMover<Mover>> {
    unsigned searched = 0; ///< The tiles before this one
    uint64_t head = 0;     ///< have their last head here.

    __device__ void follow(const CompactPlan &plan, const RunMover<Mover> &mover, Turn &turn)
    {
        if (!mover.lengths)
            return;
        uint64_t base = block_schedule().base;
        for (int end = (int)turn.tile.index; end > (int)searched; end -= (int)LANES) {
            int tile = end - 1 - (int)lane_index();
            uint64_t after = 0;
            do
                after = tile < (int)searched ? 0 : load_word(last_head_of(plan, tile)) - base;
            while (__any_sync(EVERY_LANE, after > COMPACT_MAX_TILE_LENGTH));
            if (int lane = __ffs((int)__ballot_sync(EVERY_LANE, after > 0)) - 1; lane >= 0) {
                head = tile_at(plan, end - 1 - lane).first - 1 +
                       __shfl_sync(EVERY_LANE, (unsigned)after, lane);
                break;
            }
        }
        searched = turn.tile.index;
        if (lane_index() == 0)
            turn.carry = head;
    }
};

} // namespace compact_detail
