// The C interface's operations: each is checked and planned, and then queues a kernel.
#include "choices.cuh"
#include "count.cuh"
#include "indices.cuh"
#include "masked_numbers.cuh"
#include "partition.cuh"
#include "rows.cuh"
#include "triples.cuh"

#include <compact/detail/numbers.cuh>
#include <compact/detail/persistent.cuh>
#include <compact/detail/records.cuh>

using namespace compact_detail;

template <typename Item>
static cudaError_t launch_numbers(cudaStream_t stream, const CompactPlan &plan, KeyTest test)
{
    using Test = NumberTest<Item>;
    auto kernel = plan.kernel == COMPACT_PERSISTENT      ? select_persistent<Item, Test>
                  : plan.kernel == COMPACT_COUNT         ? count_numbers<Item, Test>
                  : plan.action == COMPACT_WRITE_ALL     ? partition_numbers<Item, Test>
                  : plan.action == COMPACT_WRITE_INDICES ? index_numbers<Item, Test>
                                                         : select_numbers<Item, Test>;
    return launch(kernel, stream, plan, {test});
}

template <typename Choice>
static cudaError_t launch_any_size(cudaStream_t stream, const CompactPlan &plan, Choice choice,
                                   const CompactTable *table)
{
    if (plan.kernel == COMPACT_ROWS)
        return launch(select_rows<Choice>, stream, plan, choice);
    return launch_records(stream, plan, choice, table);
}

static CompactStatus run_test(CompactWorkspace work, const CompactRequest &request)
{
    CompactInput in = request.in;
    size_t offset = request.filter->test.offset;
    KeyTest test;
    CompactStatus status = compact_key_test(&request.filter->test, in.item_bytes, &test);
    if (status != COMPACT_OK)
        return status;

    return plan_and_launch(work, request, [&](const CompactPlan &plan) {
        if (plan.kernel >= COMPACT_STAGED) {
            bool aligned = (((uintptr_t)in.items + offset) | in.item_bytes) % test.key_bytes == 0;
            return launch_any_size(work.stream, plan, FieldTest{test, offset, aligned},
                                   request.table);
        }
        KeyTest whole = compact_whole_item_test(test, offset);
        if (in.item_bytes == 3)
            return launch(select_numbers<Triple, TripleTest>, work.stream, plan, {{whole}});
        auto launch_size = in.item_bytes == 1   ? launch_numbers<uint8_t>
                           : in.item_bytes == 2 ? launch_numbers<uint16_t>
                           : in.item_bytes == 4 ? launch_numbers<uint32_t>
                                                : launch_numbers<uint64_t>;
        return launch_size(work.stream, plan, whole);
    });
}

static Mask mask_of(const CompactFilter &filter)
{
    if (filter.kind == COMPACT_BY_FLAGS)
        return Mask{filter.flags, false, 0, 0};
    CompactMask mask = filter.mask;
    return Mask{mask.bits + mask.offset / 8, true, (unsigned)(mask.offset % 8),
                mask.invert ? ~0U : 0};
}

static CompactStatus run(CompactWorkspace work, CompactInput in, const CompactFilter &filter,
                         CompactOutput out, CompactAction action = COMPACT_WRITE_KEPT,
                         const uint64_t *device_length = nullptr,
                         const CompactTable *table = nullptr)
{
    CompactRequest request = {in, out, action, device_length, &filter, table, false};
    if (filter.kind == COMPACT_BY_TEST)
        return run_test(work, request);
    return plan_and_launch(work, request, [&](const CompactPlan &plan) {
        if (plan.kernel != COMPACT_NUMBERS)
            return launch_any_size(work.stream, plan, mask_of(filter), table);
        auto kernel = in.item_bytes == 1   ? select_masked_numbers<uint8_t>
                      : in.item_bytes == 2 ? select_masked_numbers<uint16_t>
                      : in.item_bytes == 4 ? select_masked_numbers<uint32_t>
                                           : select_masked_numbers<uint64_t>;
        return launch(kernel, work.stream, plan, mask_of(filter));
    });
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
