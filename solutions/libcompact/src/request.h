/// @file
/// Questions about a request, whether it is for one array or for a table, and the steps to its
/// plan.
#pragma once

#include <compact/detail/plan.h>

/// Some memory.
typedef struct {
    const void *start; ///< Its first byte.
    uint64_t bytes;    ///< Its size.
} Span;

/// A single array counts as a table of one column.
static inline size_t column_count(const CompactRequest *request)
{
    return request->table ? request->table->column_count : 1;
}

/// One of the columns.
static inline CompactColumn column_at(const CompactRequest *request, size_t index)
{
    if (request->table)
        return request->table->columns[index];
    return (CompactColumn){request->in.items, request->out.items, request->in.item_bytes};
}

/// The size of all columns' items together.
static inline uint64_t row_bytes(const CompactRequest *request)
{
    uint64_t bytes = column_at(request, 0).item_bytes;
    for (size_t i = 1; i < column_count(request); i++)
        bytes += column_at(request, i).item_bytes;
    return bytes;
}

/// Whether a CompactTest chooses the items.
static inline bool has_test(const CompactRequest *request)
{
    return request->filter && request->filter->kind == COMPACT_BY_TEST;
}

/// Whether flags or a bit mask choose the items.
static inline bool has_mask(const CompactRequest *request)
{
    return request->filter && request->filter->kind != COMPACT_BY_TEST;
}

/// The bytes that hold those. None if a test or a predicate chooses.
static inline Span mask_span(const CompactRequest *request)
{
    uint64_t length = request->in.length;
    if (!has_mask(request) || length == 0)
        return (Span){NULL, 0};
    if (request->filter->kind == COMPACT_BY_FLAGS)
        return (Span){request->filter->flags, length};
    CompactMask mask = request->filter->mask;
    return (Span){mask.bits ? mask.bits + mask.offset / 8 : NULL,
                  (mask.offset % 8 + length + 7) / 8};
}

/// Whether a request is a select of one array whose output is its input.
static inline bool is_in_place(const CompactRequest *request)
{
    return !request->table && !request->runs && request->action == COMPACT_WRITE_KEPT &&
           request->out.items == request->in.items;
}

/// Whether the items are not even read, since a mask chooses their indices.
static inline bool ignores_items(const CompactRequest *request)
{
    return has_mask(request) && request->action == COMPACT_WRITE_INDICES;
}

/// Whether no output has room for an item.
static inline bool only_counts(const CompactRequest *request)
{
    return request->out.capacity == 0 && (!request->rest || request->rest->capacity == 0);
}

/// The size of each run's length, or 0 if none is written.
static inline size_t run_length_bytes(const CompactRequest *request)
{
    return request->runs && request->runs->lengths ? request->runs->length_bytes : 0;
}

/// The largest power of two, up to `most`, that divides a number.
static inline unsigned alignment_of(uint64_t number, unsigned most)
{
    return (number | most) & -(number | most);
}

/// Says what is wrong with the arguments, if anything. It touches no buffer.
CompactStatus compact_check_request(CompactWorkspace work, const CompactRequest *request);

/// Fills in the tiles, the grid and the shared memory of a launch that has its mover and limits.
void compact_lay_out(CompactLaunch *launch, const CompactRequest *request);
