/// @file
/// The versions that the program times beside yours.
#pragma once

#include "frontier.h"
#include "host/buffers.h"
#include "paths.h"

#ifdef __cplusplus
extern "C" {
#endif

/// advance_frontier with no list: it tests every vertex, and writes only whether it found any.
cudaError_t advance_uncompacted(Search search, Frontier frontier, unsigned *d_next,
                                uint64_t *d_next_size);

/// trace_paths with no list: a thread whose ray is dead exits at once.
cudaError_t trace_uncompacted(Frame frame, RayLists lists);

/// advance_frontier with CUB's select. Only the solutions' program has it.
__attribute__((weak)) cudaError_t advance_with_cub(Search search, Frontier frontier,
                                                   unsigned *d_next, uint64_t *d_next_size);

/// trace_paths with CUB's select. Only the solutions' program has it.
__attribute__((weak)) cudaError_t trace_with_cub(Frame frame, RayLists lists);

/// Scratch for libcompact or CUB to select from up to `length` items, yet to be initialized.
static inline CompactWorkspace allocate_workspace(size_t length, size_t item_bytes)
{
    size_t bytes = compact_scratch_bytes(length, item_bytes) + CUB_EXTRA_BYTES;
    CompactWorkspace work = {device_alloc("scratch", bytes, 1), bytes, NULL};
    return work;
}

#ifdef __cplusplus
}
#endif
