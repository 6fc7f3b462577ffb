// The C interface's operations: each is checked and planned, and then queues the pipeline.
#undef CUDA_API_PER_THREAD_DEFAULT_STREAM // These are the functions that per_thread.h wraps.

#include "choices.cuh"
#include "masked.cuh"
#include "request.h"
#include "rows.cuh"

#include <compact/detail/gather.cuh>
#include <compact/detail/launch.cuh>
#include <compact/detail/numbers.cuh>
#include <compact/detail/records.cuh>

using namespace compact_detail;

// A kernel's parameters may have 4 KiB.
constexpr unsigned COLUMNS_AT_ONCE = 128;

template <unsigned MOST_COLUMNS, typename Marker>
static CompactStatus queue_gathers(CompactWorkspace work, const CompactLaunch &launch,
                                   const CompactRequest &request, Marker marker)
{
    CompactStatus status = COMPACT_OK;
    for (size_t next = 0; next < column_count(&request) && status == COMPACT_OK;) {
        GatherMover<Marker, MOST_COLUMNS> mover = {{marker}, 0, {}};
        for (; next < column_count(&request) && mover.column_count < MOST_COLUMNS; next++)
            if (column_at(&request, next).out)
                mover.columns[mover.column_count++] = column_at(&request, next);
        status = queue(work, launch, mover);
    }
    return status;
}

template <typename Marker>
static CompactStatus queue_records(CompactWorkspace work, const CompactLaunch &launch,
                                   const CompactRequest &request, Marker marker)
{
    if (launch.mover == COMPACT_RECORDS)
        return queue(work, launch, RecordMover<Marker>{marker});
    if (launch.mover == COMPACT_ROWS)
        return queue(work, launch, RowMover<Marker>{marker});
    return column_count(&request) == 1
               ? queue_gathers<1>(work, launch, request, marker)
               : queue_gathers<COLUMNS_AT_ONCE>(work, launch, request, marker);
}

template <unsigned BYTES>
static CompactStatus queue_numbers(CompactWorkspace work, const CompactLaunch &launch, KeyTest test)
{
    using Test = NumberTest<BYTES>;
    if (launch.plan.action == COMPACT_WRITE_INDICES)
        return queue(work, launch, NumberMover<BYTES, Test, COMPACT_WRITE_INDICES>{{test}});
    if (launch.plan.action == COMPACT_WRITE_ALL)
        return queue(work, launch, NumberMover<BYTES, Test, COMPACT_WRITE_ALL>{{test}});
    return queue(work, launch, NumberMover<BYTES, Test>{{test}});
}

template <unsigned BYTES>
static CompactStatus queue_numbers(CompactWorkspace work, const CompactLaunch &launch, Mask mask)
{
    if constexpr (BYTES % 3 != 0)
        if (launch.mover == COMPACT_MASKED)
            return queue(work, launch, MaskedMover<BYTES>{{mask}});
    return queue(work, launch, NumberMover<BYTES, Mask>{mask});
}

// A filter has one form for numbers, and another for records.
template <typename ForNumbers, typename ForRecords>
static CompactStatus plan_and_queue(CompactWorkspace work, const CompactRequest &request,
                                    ForNumbers for_numbers, ForRecords for_records)
{
    CompactLaunch launch;
    CompactStatus status = compact_plan(work, &request, &launch);
    if (status != COMPACT_OK)
        return status;
    if (launch.mover != COMPACT_NUMBERS && launch.mover != COMPACT_MASKED)
        return queue_records(work, launch, request, for_records);
    switch (request.in.item_bytes) {
    case 1:
        return queue_numbers<1>(work, launch, for_numbers);
    case 2:
        return queue_numbers<2>(work, launch, for_numbers);
    case 3:
        return queue_numbers<3>(work, launch, for_numbers);
    case 4:
        return queue_numbers<4>(work, launch, for_numbers);
    case 6:
        return queue_numbers<6>(work, launch, for_numbers);
    default:
        return queue_numbers<8>(work, launch, for_numbers);
    }
}

static Mask mask_of(const CompactFilter &filter)
{
    if (filter.kind == COMPACT_BY_FLAGS)
        return Mask{filter.flags, false, 0, 0};
    CompactMask mask = filter.mask;
    return Mask{mask.bits + mask.offset / 8, true, (uint8_t)(mask.offset % 8),
                mask.invert ? ~0U : 0};
}

static CompactStatus run(CompactWorkspace work, CompactInput in, const CompactFilter &filter,
                         CompactOutput out, CompactAction action = COMPACT_WRITE_KEPT,
                         const uint64_t *device_length = nullptr,
                         const CompactTable *table = nullptr)
{
    CompactRequest request = {in, out, action, device_length, &filter, table};
    if (filter.kind != COMPACT_BY_TEST)
        return plan_and_queue(work, request, mask_of(filter), mask_of(filter));

    KeyTest test;
    CompactStatus status = compact_key_test(&filter.test, in.item_bytes, &test);
    if (status != COMPACT_OK)
        return status;
    size_t offset = filter.test.offset;
    bool aligned = (((uintptr_t)in.items + offset) | in.item_bytes) % test.key_bytes == 0;
    return plan_and_queue(work, request, compact_whole_item_test(test, offset % sizeof(uint64_t)),
                          FieldTest{test, offset, test.key_bytes, aligned});
}

static CompactFilter by_test(CompactTest test)
{
    return CompactFilter{COMPACT_BY_TEST, test, 0, nullptr, {}};
}

CompactStatus compact_select(CompactWorkspace work, CompactInput in, CompactTest test,
                             CompactOutput out)
{
    return run(work, in, by_test(test), out);
}

CompactStatus compact_select_flagged(CompactWorkspace work, CompactInput in, const uint8_t *flags,
                                     CompactOutput out)
{
    return run(work, in, {COMPACT_BY_FLAGS, {}, 0, flags, {}}, out);
}

CompactStatus compact_select_masked(CompactWorkspace work, CompactInput in, CompactMask mask,
                                    CompactOutput out)
{
    return run(work, in, {COMPACT_BY_MASK, {}, 0, nullptr, mask}, out);
}

CompactStatus compact_select_indirect(CompactWorkspace work, CompactInput in,
                                      const uint64_t *device_length, CompactFilter filter,
                                      CompactOutput out)
{
    if (!device_length)
        return COMPACT_NULL_POINTER;
    if (filter.kind == COMPACT_BY_TEST && filter.column != 0)
        return COMPACT_BAD_FILTER;
    return run(work, in, filter, out, COMPACT_WRITE_KEPT, device_length);
}

CompactStatus compact_select_columns(CompactWorkspace work, CompactTable table,
                                     CompactFilter filter, uint64_t capacity, uint64_t *count)
{
    size_t key = filter.kind == COMPACT_BY_TEST ? filter.column : 0;
    if (key >= table.column_count)
        return COMPACT_BAD_FILTER;
    if (!table.columns)
        return COMPACT_NULL_POINTER;
    CompactInput keys = {table.columns[key].in, table.length, table.columns[key].item_bytes};
    return run(work, keys, filter, {nullptr, capacity, count}, COMPACT_WRITE_KEPT,
               table.device_length, &table);
}

CompactStatus compact_indices(CompactWorkspace work, CompactInput in, CompactTest test,
                              CompactOutput out)
{
    return run(work, in, by_test(test), out, COMPACT_WRITE_INDICES);
}

CompactStatus compact_count(CompactWorkspace work, CompactInput in, CompactTest test,
                            uint64_t *count)
{
    return run(work, in, by_test(test), {nullptr, 0, count});
}

CompactStatus compact_partition(CompactWorkspace work, CompactInput in, CompactTest test,
                                CompactOutput out)
{
    return run(work, in, by_test(test), out, COMPACT_WRITE_ALL);
}
