/// @file
/// What blocks tell each other through the scratch: tickets, aggregates and inclusive prefixes.
///
/// Each is one 64-bit word, so that it needs no fence, and has the form
///
///     the scratch's key + (the launch's epoch << 41) + the value
///
/// Whatever else a word holds, from an earlier launch or from another program, then stands for a
/// value that is far too large. So states need no clearing between launches, and a counter that was
/// never prepared is noticed. The launch prepares it itself, as it does when the epochs run out.
#pragma once

#include "copies.cuh"

namespace compact_detail {

constexpr uint64_t ONE_EPOCH = 2 * COMPACT_MAX_BYTES; ///< More than any value.
constexpr uint64_t EPOCHS = 1 << 16;                  ///< Launches from one preparation.
constexpr uint64_t PREPARING = EPOCHS + 1;            ///< The epoch while a block prepares.
constexpr unsigned NO_TILE = ~0U;                     ///< What a ticket past the last tile gives.
constexpr unsigned STATE_WORDS = COMPACT_STATE_BYTES / sizeof(uint64_t);

/// Reads a word that other blocks may be writing. Orders no other access.
__device__ inline uint64_t load_word(const uint64_t *word)
{
    uint64_t value;
    asm volatile("ld.relaxed.gpu.global.u64 %0, [%1];"
                 : "=l"(value)
                 : "l"(__cvta_generic_to_global(word))
                 : "memory");
    return value;
}

/// Writes a word that other blocks may be reading. Orders no other access.
__device__ inline void store_word(uint64_t *word, uint64_t value)
{
    asm volatile("st.relaxed.gpu.global.u64 [%0], %1;"
                 :
                 : "l"(__cvta_generic_to_global(word)), "l"(value)
                 : "memory");
}

/// A tile's aggregate. Its inclusive prefix is the next word, and the third is a Follower's.
__device__ inline uint64_t *state_of(const CompactScratch &scratch, unsigned tile)
{
    return scratch.words +
           (uint64_t)(COMPACT_LINE_BYTES / COMPACT_STATE_BYTES + tile) * STATE_WORDS;
}

/// Empties the states, with two threads on each. Any thread may call it, as one of `step`.
__device__ inline void clear_states(const CompactScratch &scratch, unsigned first, unsigned step)
{
#pragma unroll 1
    for (unsigned half = first; half < 2 * scratch.tiles; half += step)
        ((uint4 *)state_of(scratch, half / 2))[half % 2] = uint4{};
    if (first == 0)
        scratch.words[1] = scratch.key;
}

/// In memory the counter is its epoch, then its ticket, and then bits of the key. A small array
/// that a pool put there may have ended within the word, and it then changed those, not just the
/// ticket.
constexpr unsigned TICKET_SHIFT = 19;
constexpr unsigned EPOCH_SHIFT = 47;
constexpr uint64_t CHECK_MASK = (1 << TICKET_SHIFT) - 1;

/// The counter's word for epoch 0 and ticket 0.
__device__ inline uint64_t counter_origin(const CompactScratch &scratch)
{
    return scratch.key + (scratch.key >> 32 & CHECK_MASK);
}

/// The word for a counter that has no ticket drawn.
__device__ inline uint64_t word_for(const CompactScratch &scratch, uint64_t counter)
{
    return counter_origin(scratch) + ((counter - scratch.key) / ONE_EPOCH << EPOCH_SHIFT);
}

/// The counter that a word stands for, in the same form as a state. A foreign one is before epoch
/// 0.
__device__ inline uint64_t counter_in(const CompactScratch &scratch, uint64_t word)
{
    word -= counter_origin(scratch);
    uint64_t ticket = word % (UINT64_C(1) << EPOCH_SHIFT) >> TICKET_SHIFT;
    return scratch.key +
           (word & CHECK_MASK ? ~UINT64_C(0) : (word >> EPOCH_SHIFT) * ONE_EPOCH + ticket);
}

/// Adds 1 to the counter, and returns its old value. threadIdx.y is 0, but keeps the compiler from
/// adding code to merge the lanes' atomics, which would wait for the result.
__device__ inline uint64_t draw(const CompactScratch &scratch)
{
    return counter_in(
        scratch, atomicAdd((unsigned long long *)scratch.words + threadIdx.y, 1 << TICKET_SHIFT));
}

/// Whether a launch that has so many tickets may find this in a prepared counter.
__device__ inline bool is_prepared(const CompactScratch &scratch, uint64_t counter,
                                   unsigned tickets)
{
    uint64_t value = counter - scratch.key;
    return value / ONE_EPOCH < EPOCHS && value % ONE_EPOCH < tickets;
}

/// Has the scratch prepared, by this warp or by another that is running. Lane 0 then draws again.
__device__ __noinline__ inline uint64_t prepare_and_draw(CompactScratch scratch, unsigned tickets)
{
    bool elected = false;
    while (lane_index() == 0 && !elected) {
        uint64_t word = load_word(scratch.words);
        uint64_t counter = counter_in(scratch, word);
        if (is_prepared(scratch, counter, tickets))
            break;
        if ((counter - scratch.key) / ONE_EPOCH != PREPARING)
            elected = atomicCAS((unsigned long long *)scratch.words, word,
                                word_for(scratch, scratch.key + PREPARING * ONE_EPOCH)) == word;
    }
    if (__any_sync(EVERY_LANE, elected)) {
        clear_states(scratch, lane_index(), LANES);
        __syncwarp(); // Lane 0 releases what all have cleared.
        __threadfence();
        if (elected)
            store_word(scratch.words, counter_origin(scratch));
    }
    return lane_index() == 0 ? draw(scratch) : 0;
}

/// Adds a block's count to the word after the counter, whose high bits count the blocks. The last
/// block so has the total, and leaves the word empty for the next launch. One thread calls it.
__device__ inline void add_to_count(const CompactPlan &plan, uint64_t kept)
{
    constexpr uint64_t ONE_BLOCK = 2 * COMPACT_MAX_BYTES;
    if (gridDim.x == 1) {
        *plan.out.count = kept;
        return;
    }
    uint64_t *word = plan.scratch.words + 1;
    uint64_t empty = plan.scratch.key;
    auto is_foreign = [&](uint64_t value) { return (value - empty) / ONE_BLOCK >= gridDim.x; };
    uint64_t old;
    while (is_foreign(old = atomicAdd((unsigned long long *)word, ONE_BLOCK + kept)))
        while (is_foreign(old = load_word(word))) // The caller has used this part of the scratch.
            atomicCAS((unsigned long long *)word, old, empty);
    uint64_t sum = old - empty + ONE_BLOCK + kept;
    if (sum / ONE_BLOCK == gridDim.x) {
        *plan.out.count = sum % ONE_BLOCK;
        store_word(word, empty);
    }
}

/// Decoupled look-back for a block that takes many tiles. It knows the prefix of its previous tile,
/// so it reads only the aggregates from there on, all at once. All 32 lanes call each function.
struct LookBack {
    const CompactPlan &plan; ///< For the scratch.
    uint64_t base;           ///< From the tickets.
    unsigned summed = 0;     ///< The tiles before this one
    uint64_t sum = 0;        ///< keep so many items.

    /// In place, a tile overwrites the input of earlier ones. Their states must then also say "I
    /// have read my input", which takes a fence before each is written, and after it is read.
    __device__ void fence_if_in_place() const
    {
        if (plan.in_place)
            __threadfence();
    }

    /// Tells later tiles what this one keeps, unless it is NO_TILE, and the last prefix that was
    /// found.
    __device__ void publish(unsigned tile, unsigned kept) const
    {
        fence_if_in_place();
        if (lane_index() == 0 && tile != NO_TILE)
            store_word(state_of(plan.scratch, tile), base + kept);
        if (lane_index() == 0 && summed > 0)
            store_word(state_of(plan.scratch, summed - 1) + 1, base + sum);
    }

    /// The exclusive prefix of the block's next tile, which keeps `kept` items.
    __device__ uint64_t prefix_of(unsigned tile, unsigned kept)
    {
        if (__builtin_expect(tile - summed > COMPACT_WINDOW, 0)) { // It has fallen behind.
            summed = tile - COMPACT_WINDOW;
            do
                sum = load_word(state_of(plan.scratch, summed - 1) + 1) - base;
            while (sum > plan.in.length);
        }
        uint64_t prefix = sum + sum_of_aggregates(summed, tile - summed);
        summed = tile + 1;
        sum = prefix + kept;
        fence_if_in_place();
        return prefix;
    }

    /// Waits for the aggregates of up to COMPACT_WINDOW tiles, and adds them up.
    __device__ unsigned sum_of_aggregates(unsigned first, unsigned count) const
    {
        constexpr unsigned LOADS = COMPACT_WINDOW / LANES;
        const uint64_t *mine = state_of(plan.scratch, first + lane_index());
        while (true) {
            uint64_t states[LOADS];
#pragma unroll
            for (unsigned k = 0, i = 0; k < LOADS; k++, i += LANES)
                states[k] = i + lane_index() < count ? load_word(mine + i * STATE_WORDS) : base;

            // Starting with the last keeps the compiler from waiting for each load in turn.
            unsigned sum_with_bases = 0;
            uint64_t differences = 0;
#pragma unroll
            for (unsigned k = LOADS; k-- > 0;) {
                sum_with_bases += (unsigned)states[k];
                differences |= states[k] ^ base;
            }
            if (__all_sync(EVERY_LANE, differences < COMPACT_MAX_TILE_LENGTH))
                return sum_of_lanes(sum_with_bases - LOADS * (unsigned)base);
        }
    }
};

} // namespace compact_detail
