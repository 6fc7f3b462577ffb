// Chooses the kernel for a request that has a filter.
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
    if (launch.plan.action == COMPACT_WRITE_ALL)
        return queue(work, launch, NumberMover<BYTES, Mask, COMPACT_WRITE_ALL>{mask});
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

CompactStatus compact_queue_filter(CompactWorkspace work, const CompactRequest *request)
{
    const CompactFilter &filter = *request->filter;
    if (filter.kind != COMPACT_BY_TEST)
        return plan_and_queue(work, *request, mask_of(filter), mask_of(filter));
    if (filter.column != 0 && !request->table)
        return COMPACT_BAD_FILTER;

    KeyTest test;
    CompactStatus status = compact_key_test(&filter.test, request->in.item_bytes, &test);
    if (status != COMPACT_OK)
        return status;
    size_t offset = filter.test.offset;
    return plan_and_queue(work, *request, compact_whole_item_test(test, offset % sizeof(uint64_t)),
                          FieldTest{test, {request->in, filter.test.type, offset}});
}
