/// @file
/// Tiles, and what a block's warps know of those that it is working on.
#pragma once

#include "scratch.cuh"

namespace compact_detail {

/// Consecutive places of the input.
struct alignas(VECTOR_BYTES) Tile {
    int64_t first;   ///< Item 0 is place 0, so with a skew this may be negative.
    unsigned length; ///< How many there are.
    unsigned index;  ///< Among the input's tiles, or NO_TILE.

    /// Up to `most` of its places, from its place `start` on.
    __device__ Tile part(unsigned start, unsigned most) const
    {
        return Tile{first + start, min(length - min(start, length), most)};
    }

    /// Without the empty places at the start of the input.
    __device__ Tile items() const { return part((unsigned)-min(first, (int64_t)0), length); }
};

/// The block's dynamic shared memory.
__device__ inline char *rings()
{
    extern __shared__ __align__(COMPACT_LINE_BYTES) char compact_rings[];
    return compact_rings;
}

/// What a block knows of the tile of one turn.
struct Turn {
    Tile tile;               ///< From the dispatcher,
    unsigned held_offset;    ///< as are its slots
    unsigned packed_offset;  ///< in the plan's two rings.
    uint64_t prefix;         ///< From the scanner: what all earlier tiles keep,
    unsigned kept;           ///< what this one keeps,
    unsigned written;        ///< and how many of those fit the output.
    uint64_t carry;          ///< From the scanner's Follower.
    unsigned kept_by[LANES]; ///< From each worker.

    /// Shared memory that is the tile's from its load to its store.
    __device__ char *held() const { return rings() + held_offset; }

    /// Shared memory that is the tile's from its packing to its store.
    __device__ char *packed() const { return rings() + packed_offset; }

    /// What the first few workers keep. A whole warp calls it.
    __device__ unsigned kept_by_first(unsigned workers) const
    {
        return sum_of_lanes(lane_index() < workers ? kept_by[lane_index()] : 0);
    }
};

/// What a block's warps tell each other, in shared memory.
struct Schedule {
    static constexpr unsigned TURNS = 8; ///< From three turns ahead to the longest lag behind.
    Turn turns[TURNS];                   ///< A ring.
    uint64_t base;                       ///< What this launch adds to each value in the scratch.
    uint64_t length;                     ///< The input's.
    unsigned workers;                    ///< That have a part of a tile.
    unsigned last_tile;                  ///< The one that writes the count.
    int lag;                             ///< The turns from marking a tile to storing it.

    /// A turn's record.
    __device__ Turn &operator[](int turn) { return turns[(unsigned)turn % TURNS]; }
};

/// The block's own.
__device__ inline Schedule &block_schedule()
{
    __shared__ Schedule schedule;
    return schedule;
}

} // namespace compact_detail
