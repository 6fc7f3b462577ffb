#include "request.h"

static bool overlap(Span a, Span b)
{
    uintptr_t a_start = (uintptr_t)a.start;
    uintptr_t b_start = (uintptr_t)b.start;
    if (a.bytes == 0 || b.bytes == 0)
        return false;
    return a_start <= b_start ? b_start - a_start < a.bytes : a_start - b_start < b.bytes;
}

// The bytes of an output that may be written. Capacity beyond the input's length never is.
static Span written_span(const CompactRequest *request, const void *items, uint64_t capacity,
                         size_t item_bytes)
{
    uint64_t length = capacity < request->in.length ? capacity : request->in.length;
    return (Span){items, items ? length * item_bytes : 0};
}

static Span output_span(const CompactRequest *request, CompactColumn column)
{
    size_t bytes = request->action == COMPACT_WRITE_INDICES ? sizeof(uint64_t) : column.item_bytes;
    return written_span(request, column.out, request->out.capacity, bytes);
}

// A partition's rest, or the runs' lengths.
static Span second_span(const CompactRequest *request)
{
    if (request->rest)
        return written_span(request, request->rest->items, request->rest->capacity,
                            request->in.item_bytes);
    return written_span(request, request->runs ? request->runs->lengths : NULL,
                        request->out.capacity, run_length_bytes(request));
}

// Whether a written span overlaps what the call reads, or the output of a column from `first` on.
static bool overlaps_data(const CompactRequest *request, Span written, size_t first, bool in_place)
{
    Span length = {request->device_length, request->device_length ? sizeof(uint64_t) : 0};
    bool found = overlap(written, mask_span(request)) || overlap(written, length);
    for (size_t i = 0; i < column_count(request); i++) {
        CompactColumn column = column_at(request, i);
        Span input = {column.in, request->in.length * column.item_bytes};
        found |= !in_place && !ignores_items(request) && overlap(written, input);
        found |= i >= first && overlap(written, output_span(request, column));
    }
    return found;
}

static bool has_overlap(CompactWorkspace work, const CompactRequest *request)
{
    for (size_t i = 0; i < column_count(request); i++)
        if (overlaps_data(request, output_span(request, column_at(request, i)), i + 1,
                          is_in_place(request)))
            return true;
    enum { OTHERS = 3 };
    const Span others[OTHERS] = {{request->out.count, sizeof(uint64_t)},
                                 {work.scratch, work.scratch_bytes},
                                 second_span(request)};
    for (size_t i = 0; i < OTHERS; i++)
        if (overlap(others[i], others[(i + 1) % OTHERS]) ||
            overlaps_data(request, others[i], 0, false))
            return true;
    return false;
}

static bool has_null(CompactWorkspace work, const CompactRequest *request)
{
    for (size_t i = 0; i < column_count(request); i++) {
        CompactColumn column = column_at(request, i);
        bool optional = request->table && has_test(request) && i == request->filter->column;
        if ((request->in.length > 0 && !column.in && !ignores_items(request)) ||
            (request->out.capacity > 0 && !column.out && !optional))
            return true;
    }
    if (request->rest && request->rest->capacity > 0 && !request->rest->items)
        return true;
    Span mask = mask_span(request);
    return !work.scratch || !request->out.count || (mask.bytes > 0 && !mask.start);
}

static bool has_bad_item_size(const CompactRequest *request)
{
    for (size_t i = 0; i < column_count(request); i++) {
        size_t bytes = column_at(request, i).item_bytes;
        if (bytes == 0 || ((request->table || request->runs) && bytes > COMPACT_MAX_COLUMN_BYTES))
            return true;
    }
    const CompactRuns *runs = request->runs;
    return runs && runs->lengths && runs->length_bytes != 4 && runs->length_bytes != 8;
}

static bool has_misaligned_word(const CompactRequest *request)
{
    const void *indices = request->action == COMPACT_WRITE_INDICES ? request->out.items : NULL;
    uintptr_t addresses =
        (uintptr_t)request->out.count | (uintptr_t)request->device_length | (uintptr_t)indices;
    size_t length_bytes = run_length_bytes(request);
    return addresses % sizeof(uint64_t) != 0 ||
           (length_bytes > 0 && (uintptr_t)request->runs->lengths % length_bytes != 0);
}

CompactStatus compact_check_request(CompactWorkspace work, const CompactRequest *request)
{
    uint64_t length = request->in.length;
    if (request->filter && (unsigned)request->filter->kind > COMPACT_BY_MASK)
        return COMPACT_BAD_FILTER;
    if (has_bad_item_size(request))
        return COMPACT_BAD_ITEM_SIZE;
    if (has_null(work, request))
        return COMPACT_NULL_POINTER;
    if (length > COMPACT_MAX_BYTES / row_bytes(request) ||
        (length > UINT32_MAX && run_length_bytes(request) == sizeof(uint32_t)))
        return COMPACT_TOO_LONG;
    if (has_misaligned_word(request))
        return COMPACT_MISALIGNED;
    if (work.scratch_bytes < compact_scratch_bytes(length, row_bytes(request)))
        return COMPACT_SHORT_SCRATCH;
    if (request->action == COMPACT_WRITE_ALL && !request->rest && request->out.capacity < length)
        return COMPACT_SHORT_OUTPUT;
    return has_overlap(work, request) ? COMPACT_OVERLAP : COMPACT_OK;
}

const char *compact_status_message(CompactStatus status)
{
    switch (status) {
    case COMPACT_OK:
        return "no error";
    case COMPACT_NULL_POINTER:
        return "an input, the flags or mask, an output, the count, the length or the scratch is "
               "NULL";
    case COMPACT_BAD_ITEM_SIZE:
        return "an item size is 0, that of a column or of a run's items is over 32 KiB, or that of "
               "a run's length is not 4 or 8";
    case COMPACT_BAD_TEST:
        return "the test has an unknown type, operator or kind of number, or a real as its mask";
    case COMPACT_KEY_OUTSIDE_ITEM:
        return "the key ends past the end of the item";
    case COMPACT_TOO_LONG:
        return "the input is over 1 TiB, or has too many items for run lengths of 4 bytes";
    case COMPACT_MISALIGNED:
        return "the count, a length, the indices or a predicate's items are misaligned";
    case COMPACT_SHORT_SCRATCH:
        return "the scratch is smaller than compact_scratch_bytes asks for";
    case COMPACT_SHORT_OUTPUT:
        return "a partition needs room for every item";
    case COMPACT_OVERLAP:
        return "two buffers overlap; only a select's output may be its input, and then exactly";
    case COMPACT_CUDA_ERROR:
        return "CUDA refused the work; cudaGetLastError says why";
    case COMPACT_BAD_FILTER:
        return "the filter is of an unknown kind, or needs a column that is not there";
    }
    return "not a status of libcompact";
}
