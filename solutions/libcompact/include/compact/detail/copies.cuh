/// @file
/// Copying a run of bytes of any size and alignment between global and shared memory:
///
///     | head: 0 to 15 bytes | body: vectors that are aligned in global memory | tail: 0 to 15 |
#pragma once

#include "plan.h"
#include "warps.cuh"

namespace compact_detail {

/// How far an address lies past a multiple of `alignment`.
__device__ inline unsigned past_multiple(const void *address, unsigned alignment)
{
    return (unsigned)((uintptr_t)address % alignment);
}

/// Starts to bring an address into the L2 cache, so that its first use does not wait for DRAM.
__device__ inline void prefetch_line(const void *address)
{
    asm volatile("prefetch.global.L2 [%0];" : : "l"(__cvta_generic_to_global(address)));
}

/// Prefetches a run of bytes. All the workers call it, with the same arguments.
__device__ inline void prefetch_run(const void *start, unsigned bytes)
{
    constexpr unsigned HELPERS = COMPACT_HELPERS * LANES;
#pragma unroll 1
    for (unsigned i = threadIdx.x - HELPERS; i * COMPACT_LINE_BYTES < bytes;
         i += blockDim.x - HELPERS)
        prefetch_line((const char *)start + i * COMPACT_LINE_BYTES);
}

/// This warp's place among those that copy one run together.
struct Crew {
    unsigned member; ///< From 0.
    unsigned size;   ///< How many warps they are.
};

/// Sets each `to[i]` to `value(i)`, with neighboring lanes on neighboring units. A lane asks for
/// LOADS values before it uses the first, to hide their latency.
template <unsigned LOADS, typename Unit, typename Value>
__device__ inline void store_each(Unit *to, unsigned units, Crew crew, Value value)
{
    // A few lanes skip their first unit, so that every other store is of whole cache lines.
    unsigned idle = past_multiple(to, COMPACT_LINE_BYTES) / sizeof(Unit) % LANES;
#pragma unroll 1
    for (unsigned start = crew.member * LOADS * LANES; start < idle + units;
         start += crew.size * LOADS * LANES) {
        unsigned first = start + lane_index() - idle; // Idle lanes wrap round to far past the end.
        Unit loaded[LOADS] = {}; // Left unset, this would hold its registers from loop to loop.
#pragma unroll
        for (unsigned k = 0, i = first; k < LOADS; k++, i += LANES)
            if (i < units)
                loaded[k] = value(i);
#pragma unroll
        for (unsigned k = 0, i = first; k < LOADS; k++, i += LANES)
            if (i < units)
                (to + (int)first)[k * LANES] = loaded[k];
    }
}

/// The three pieces of a run.
struct Pieces {
    unsigned head;    ///< Its bytes.
    unsigned vectors; ///< In the body.

    /// For the run that starts at `global`.
    __device__ Pieces(const void *global, unsigned bytes)
        : head(min(bytes, -past_multiple(global, VECTOR_BYTES) % VECTOR_BYTES)),
          vectors((bytes - head) / VECTOR_BYTES)
    {
    }

    /// The byte of the head or the tail that a thread copies, unless it is past the run's end.
    __device__ unsigned ragged_byte(unsigned thread) const
    {
        return thread < head ? thread : thread + vectors * VECTOR_BYTES;
    }
};

/// A warp's copy to shared memory, from its start to its end. All 32 lanes call each function.
/// From compute capability 8.0 on, `cp.async` moves the body while the warp does other work.
class Staging {
  public:
    /// The two addresses must be equally far past a multiple of 16.
    __device__ void start(char *shared, const char *global, unsigned bytes)
    {
        Pieces pieces(global, bytes);
        __syncwarp(); // Every lane has read what was there.
        const uint4 *from = (const uint4 *)(global + pieces.head);
        uint4 *to = (uint4 *)(shared + pieces.head);
        int idle = (int)(past_multiple(from, COMPACT_LINE_BYTES) / VECTOR_BYTES);
#pragma unroll 1
        for (int i = (int)lane_index() - idle; i < (int)pieces.vectors; i += 4 * LANES)
#pragma unroll
            for (unsigned k = 0; k < 4 * LANES; k += LANES)
                if (i + k < pieces.vectors) // An idle lane's index wraps round.
                    start_vector(to + i + k, from + i + k);
#if __CUDA_ARCH__ >= 800
        asm volatile("cp.async.commit_group;" : : : "memory");
#endif
        byte = pieces.ragged_byte(lane_index());
        if (byte < bytes)
            value = global[byte];
    }

    /// Waits for this copy, but not for the next, which must have been started.
    __device__ void finish(char *shared, unsigned bytes) const
    {
        if (byte < bytes)
            shared[byte] = value;
#if __CUDA_ARCH__ >= 800
        asm volatile("cp.async.wait_group 1;" : : : "memory");
#endif
        __syncwarp(); // Lanes read what others copied.
    }

  private:
    unsigned byte = 0;
    char value = 0; // Storing it at once would wait for its load.

    __device__ static void start_vector(uint4 *shared, const uint4 *global)
    {
#if __CUDA_ARCH__ >= 800
        asm volatile("cp.async.cg.shared.global [%0], [%1], 16;"
                     :
                     : "r"((unsigned)__cvta_generic_to_shared(shared)),
                       "l"(__cvta_generic_to_global(global))
                     : "memory");
#else
        *shared = *global;
#endif
    }
};

/// The 16 bytes that start `offset` bytes, 0 to 15, into a pair of vectors.
__device__ inline uint4 vector_between(uint4 low, uint4 high, unsigned offset)
{
    // Registers cannot be indexed at run time, so the words move down in two fixed steps.
    if (offset & 8) {
        low = make_uint4(low.z, low.w, high.x, high.y);
        high = make_uint4(high.z, high.w, 0, 0);
    }
    if (offset & 4) {
        low = make_uint4(low.y, low.z, low.w, high.x);
        high.x = high.y;
    }
    unsigned bits = offset % 4 * 8;
    return make_uint4(__funnelshift_r(low.x, low.y, bits), __funnelshift_r(low.y, low.z, bits),
                      __funnelshift_r(low.z, low.w, bits), __funnelshift_r(low.w, high.x, bits));
}

/// Copies a run from shared memory, of which it reads up to 16 bytes more. WORDS says that it is
/// likely to be aligned words, which take fewer instructions.
template <bool WORDS>
__device__ inline void store_run(char *global, const char *shared, unsigned bytes, Crew crew)
{
    if (WORDS && ((uintptr_t)global | __cvta_generic_to_shared(shared) | bytes) % 4 == 0)
        return store_each<4>((unsigned *)global, bytes / 4, crew,
                             [&](unsigned i) { return ((const unsigned *)shared)[i]; });
    Pieces pieces(global, bytes);
    unsigned thread = crew.member * LANES + lane_index();
    unsigned byte = pieces.ragged_byte(thread);
    if (byte < bytes)
        global[byte] = shared[byte];

    unsigned offset = (unsigned)__cvta_generic_to_shared(shared + pieces.head) % VECTOR_BYTES;
    const uint4 *from = (const uint4 *)(shared + pieces.head - offset);
    uint4 *to = (uint4 *)(global + pieces.head);

    int idle = (int)(past_multiple(to, COMPACT_LINE_BYTES) / VECTOR_BYTES);
#pragma unroll 1
    for (int i = (int)thread - idle; i < (int)pieces.vectors; i += (int)(crew.size * LANES))
        if (i >= 0)
            to[i] = vector_between(from[i], from[i + 1], offset);
}

/// Sets a run of global memory to 0.
__device__ inline void zero_run(char *global, uint64_t bytes, Crew crew)
{
    unsigned thread = crew.member * LANES + lane_index();
    unsigned head =
        (unsigned)min(bytes, (uint64_t)(-past_multiple(global, VECTOR_BYTES) % VECTOR_BYTES));
    uint64_t vectors = (bytes - head) / VECTOR_BYTES;
    uint64_t byte = thread < head ? thread : thread + vectors * VECTOR_BYTES;
    if (byte < bytes)
        global[byte] = 0;
#pragma unroll 1
    for (uint64_t i = thread; i < vectors; i += crew.size * LANES)
        ((uint4 *)(global + head))[i] = uint4{};
}

} // namespace compact_detail
