/// @file
/// Allocation, lists, text and lane masks: what every part of the simulator uses.
#pragma once

#include "sim/sim.h"

#include <stdlib.h>
#include <string.h>

#define PRINTF_LIKE(position) __attribute__((format(printf, (position), (position) + 1)))
#define COUNT_OF(array) (sizeof(array) / sizeof((array)[0]))

/// Says what the simulator cannot do, and exits with SIM_EXIT_UNSUPPORTED.
_Noreturn PRINTF_LIKE(1) void give_up(const char *format, ...);

/// Zeroed memory; gives up when there is none.
__attribute__((returns_nonnull)) void *allocate(size_t count, size_t item_bytes);

/// realloc that gives up when there is no memory.
__attribute__((returns_nonnull)) void *reallocate(void *memory, size_t count, size_t item_bytes);

/// A growing array. Zeroed, it is empty; free its `items` when done.
#define LIST(Item)                                                                                 \
    struct {                                                                                       \
        __typeof__(Item) *items;                                                                   \
        size_t count, capacity;                                                                    \
    }

/// Adds an item to a LIST, which may move the others.
#define APPEND(list, ...)                                                                          \
    ((list).items = (__typeof__((list).items))make_room(                                           \
         (void *)(list).items, (list).count, &(list).capacity, sizeof(__typeof__(*(list).items))), \
     (list).items[(list).count++] = (__VA_ARGS__))

/// The work of APPEND.
__attribute__((returns_nonnull)) void *make_room(void *items, size_t count, size_t *capacity,
                                                 size_t item_bytes);

/// A short string held by value, so that messages can be put together without freeing anything.
typedef struct {
    char text[400];
} Phrase;

/// Formats a Phrase, cutting what does not fit.
PRINTF_LIKE(1) Phrase phrase(const char *format, ...);

/// A zero-terminated copy of `length` characters, for the caller to free.
char *copy_text(const char *text, size_t length);

/// The name behind a C++ symbol, without return type, template arguments or parameters.
Phrase plain_name(const char *symbol);

/// Runs a program to its end, and gives what it wrote to `descriptor`, for the caller to close.
/// That is empty if the program could not be started.
FILE *run_tool(char *const *arguments, int descriptor);

/// For a function that loops over a warp's lanes: it gets a second form, for CPUs with AVX2.
/// Clang cannot flatten such a function.
#if defined(__x86_64__) && !defined(__clang__)
#define VECTORIZED __attribute__((flatten, target_clones("avx2", "default")))
#else
#define VECTORIZED __attribute__((flatten))
#endif

enum { WARP_LANES = 32 };

/// A set of a warp's lanes, one bit each.
typedef uint32_t LaneMask;

#define ALL_LANES 0xffffffffU

/// Runs a statement for each lane of a mask, lowest first.
#define FOR_EACH_LANE(lane, mask)                                                                  \
    for (LaneMask lane##s_left = (mask), (lane);                                                   \
         lane##s_left && ((lane) = first_lane(lane##s_left), true);                                \
         lane##s_left &= lane##s_left - 1)

/// The lowest lane of a mask that is not empty.
static inline unsigned first_lane(LaneMask lanes)
{
    return (unsigned)__builtin_ctz(lanes);
}

/// The mask of one lane.
static inline LaneMask lane_bit(unsigned lane)
{
    return 1U << lane;
}

/// "lane 3", or "lanes 0-4, 9".
Phrase name_lanes(LaneMask lanes);

/// A mask of the lowest `count` bits, for any count.
static inline uint64_t low_bits(uint64_t count)
{
    return count >= 64 ? UINT64_MAX : (UINT64_C(1) << count) - 1;
}

/// The least multiple of `step` that is not below `value`.
static inline uint64_t round_up(uint64_t value, uint64_t step)
{
    return (value + step - 1) / step * step;
}

/// The lesser of two numbers.
static inline uint64_t smaller(uint64_t a, uint64_t b)
{
    return a < b ? a : b;
}

/// The greater of two numbers.
static inline uint64_t larger(uint64_t a, uint64_t b)
{
    return a > b ? a : b;
}
