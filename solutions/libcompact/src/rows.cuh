/// @file
/// Select and partition for items too large for one warp: each warp moves one slice of one row.
/// It reads the row's key, and reads its slice only if that is wanted.
#pragma once

#include "choices.cuh"
#include "masks.cuh"

#include <compact/detail/loads.cuh>
#include <compact/detail/look_back.cuh>

namespace compact_detail {

/// Whether a row is kept. It is asked once for each slice.
/// @{
__device__ inline bool keeps_row(const FieldTest &test, const char *item, uint64_t)
{
    return test.with_test([&](auto keeps) { return keeps(item, true); });
}

__device__ inline bool keeps_row(const Mask &mask, const char *, uint64_t row)
{
    return mask.word(row, row + 1) & 1;
}
/// @}

/// One block for each tile.
template <typename Choice>
COMPACT_KERNEL void select_rows(CompactPlan plan, Choice choice)
{
    __shared__ TileCounts counts;
    if (!read_length(&plan))
        return;
    Ticket ticket = take_ticket(plan);
    uint64_t index = (uint64_t)ticket.tile * plan.workers + worker_index();
    uint64_t row = index / plan.slices;
    uint64_t row_bytes = plan.in.item_bytes;
    Part slice = part_at(index % plan.slices, plan.part_length, row_bytes);
    const char *item = (const char *)plan.in.items + row * row_bytes;

    bool exists = warp_index() > 0 && row < plan.in.length;
    bool keep = exists && keeps_row(choice, item, row);
    bool moves = keep || (exists && plan.action == COMPACT_WRITE_ALL);
    const char *from = item + slice.first;
    char *copy = shared_memory(plan) + misalignment(from, VECTOR_BYTES);
    if (moves)
        load_part(copy, from, slice.length);

    // Only a row's last slice counts it, so all its slices find the same number of rows before.
    unsigned kept = keep && index % plan.slices == plan.slices - 1;
    start_look_back(&counts, plan, ticket, kept);
    uint64_t before = finish_look_back(&counts);
    uint64_t place = keep ? before : plan.in.length - 1 - (row - before);

    // A row that stays where it is must not be written: its later slices have yet to read its key.
    bool stays = plan.in_place && place == row;
    if (moves && !stays && place < plan.out.capacity)
        store_part((char *)plan.out.items + place * row_bytes + slice.first, copy, slice.length);
}

} // namespace compact_detail
