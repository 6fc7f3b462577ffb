/// @file
/// Who touched the case's buffers, from the simulator's stream of accesses.
#pragma once

#include <stddef.h>
#include <stdint.h>

/// Starts recording which thread touches which item of the buffers.
void accesses_watch(void);

/// How the last call's accesses to the buffers were shared out.
typedef struct {
    uint64_t all;            ///< Loads and stores.
    uint64_t busiest_thread; ///< The most by one thread of one launch.
    uint64_t busiest_block;  ///< The most by one block of one launch.
} Shares;

/// The shares in the last call.
Shares accesses_shares(void);

/// The answer's tile size: the most consecutive items of the first input that one block read first.
unsigned accesses_tile_items(void);

/// Writes " (block 0, warp 1, lane 0)" for the thread that first read an item of the case's first
/// input, " (no thread read it)", or nothing off the simulator.
void accesses_describe_reader(size_t index, char *text, size_t size);
