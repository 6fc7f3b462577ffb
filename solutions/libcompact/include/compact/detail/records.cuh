/// @file
/// Select, partition and indices for items of any size and alignment, and the select for tables.
///
/// A worker marks its part, and warp 0 looks back. Small items are *staged*: read whole into shared
/// memory. Otherwise only the keys or the mask are read, and the kept items are then gathered from
/// global memory, so a tile can be long and a rejected item costs no bandwidth.
#pragma once

#include "gather.cuh"
#include "launch.cuh"
#include "look_back.cuh"
#include "marks.cuh"

namespace compact_detail {

/// The arrays that one launch gathers from.
struct Columns {
    static constexpr unsigned MOST_COLUMNS = 32; ///< A kernel's parameters are small.
    unsigned count;                              ///< How many there are.
    CompactColumn of[MOST_COLUMNS];              ///< Those whose `out` is NULL are skipped.
};

/// Looks back, and writes what the plan asks for of a marked part. `copy(place, list, length)`
/// gathers the start of a list to that place in the output.
template <typename Copy>
__device__ inline void write_marked(const CompactPlan &plan, Ticket ticket, Part part,
                                    unsigned kept, Copy copy)
{
    __shared__ TileCounts counts;
    unsigned *marks = marks_of(plan);
    List list = {(uint16_t *)(shared_memory(plan) + plan.list_offset), 0, 0};

    start_look_back(&counts, plan, ticket, kept);
    if (plan.out.capacity == 0)
        return;
    refill(&list, marks, part.length);
    uint64_t place = finish_look_back(&counts);

    // A partition goes through the part again, and writes the rejected from the output's end down.
    bool rejected = false;
    for (;; refill(&list, marks, part.length)) {
        if (list.length == 0) {
            if (rejected || plan.action != COMPACT_WRITE_ALL)
                return;
            rejected = true;
            place = plan.in.length - (part.first - (place - kept));
            trim_marks(marks, part.length, ~0U);
            list.words = 0;
            continue;
        }
        if (rejected) {
            reverse(list);
            place -= list.length;
        }
        unsigned length = fitting(plan, place, list.length);
        if (plan.action == COMPACT_WRITE_INDICES)
#pragma unroll 1
            for (unsigned i = lane_index(); i < length; i += LANES)
                ((uint64_t *)plan.out.items)[place + i] = part.first + list.places[i];
        else
            copy(place, list, length);
        place += rejected ? 0 : list.length;
    }
}

/// Looks back, and selects from a staged part of records so small that a lane can move one.
__device__ inline void write_packed(const CompactPlan &plan, Ticket ticket, Part part,
                                    unsigned kept, char *items)
{
    __shared__ TileCounts counts;
    start_look_back(&counts, plan, ticket, kept);
    if (kept > 0)
        pack_records(plan, items, marks_of(plan), part.length);
    uint64_t before = finish_look_back(&counts);
    store_part((char *)plan.out.items + before * plan.in.item_bytes, items,
               fitting(plan, before, kept) * (unsigned)plan.in.item_bytes);
}

/// One block for each tile, whose items it reads whole.
template <typename Choice>
COMPACT_KERNEL void select_staged(CompactPlan plan, Choice choice)
{
    if (!read_length(&plan))
        return;
    Ticket ticket = take_ticket(plan);
    Part part = part_of_tile(plan, ticket.tile);
    unsigned item_bytes = (unsigned)plan.in.item_bytes;
    const char *from = (const char *)plan.in.items + part.first * item_bytes;
    char *items = shared_memory(plan) + misalignment(from, VECTOR_BYTES);
    load_part(items, from, part.length * item_bytes);

    unsigned *marks = marks_of(plan);
    unsigned kept = mark_records(choice, marks, plan, part, items, item_bytes);
    if (plan.pack_unit != 0)
        write_packed(plan, ticket, part, kept, items);
    else
        write_marked(plan, ticket, part, kept, [&](uint64_t place, List list, unsigned length) {
            gather<true>((char *)plan.out.items + place * item_bytes, items, list, length,
                         item_bytes);
        });
}

/// One block for each tile, of which it reads only the keys and the kept items.
template <typename Choice>
COMPACT_KERNEL void select_gathered(CompactPlan plan, Choice choice,
                                    const __grid_constant__ Columns columns)
{
    if (!read_length(&plan))
        return;
    Ticket ticket = take_ticket(plan);
    Part part = part_of_tile(plan, ticket.tile);
    const char *items = (const char *)plan.in.items + part.first * plan.in.item_bytes;

    unsigned *marks = marks_of(plan);
    unsigned kept = mark_records(choice, marks, plan, part, items, plan.in.item_bytes);
    write_marked(plan, ticket, part, kept, [&](uint64_t place, List list, unsigned length) {
#pragma unroll 1
        for (unsigned i = 0; i < columns.count; i++) {
            CompactColumn column = columns.of[i];
            if (column.out)
                gather<false>((char *)column.out + place * column.item_bytes,
                              (const char *)column.in + part.first * column.item_bytes, list,
                              length, (unsigned)column.item_bytes);
        }
    });
}

/// Queues the kernel that the plan has chosen, for a table or else for the plan's own array.
template <typename Choice>
cudaError_t launch_records(cudaStream_t stream, const CompactPlan &plan, Choice choice,
                           const CompactTable *table)
{
    if (plan.kernel == COMPACT_STAGED)
        return launch(select_staged<Choice>, stream, plan, choice);

    CompactColumn only = {plan.in.items, plan.out.items, plan.in.item_bytes};
    const CompactColumn *next = table ? table->columns : &only;
    const CompactColumn *end = next + (table ? table->column_count : 1);
    cudaError_t status = cudaSuccess;
    while (next < end && status == cudaSuccess) {
        Columns columns = {};
        while (next < end && columns.count < Columns::MOST_COLUMNS)
            columns.of[columns.count++] = *next++;
        status = launch(select_gathered<Choice>, stream, plan, choice, columns);
    }
    return status;
}

} // namespace compact_detail
