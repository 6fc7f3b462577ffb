// The C interface's operations, each as a request.
#undef CUDA_API_PER_THREAD_DEFAULT_STREAM // These are the functions that per_thread.h wraps.

#include <compact/detail/plan.h>

static CompactStatus run(CompactWorkspace work, CompactFilter filter, CompactRequest request)
{
    request.filter = &filter;
    return compact_queue_filter(work, &request);
}

CompactStatus compact_select(CompactWorkspace work, CompactInput in, CompactTest test,
                             CompactOutput out)
{
    return run(work, (CompactFilter){.test = test}, (CompactRequest){in, .out = out});
}

CompactStatus compact_select_flagged(CompactWorkspace work, CompactInput in, const uint8_t *flags,
                                     CompactOutput out)
{
    return run(work, (CompactFilter){COMPACT_BY_FLAGS, .flags = flags},
               (CompactRequest){in, .out = out});
}

CompactStatus compact_select_masked(CompactWorkspace work, CompactInput in, CompactMask mask,
                                    CompactOutput out)
{
    return run(work, (CompactFilter){COMPACT_BY_MASK, .mask = mask},
               (CompactRequest){in, .out = out});
}

CompactStatus compact_select_indirect(CompactWorkspace work, CompactInput in,
                                      const uint64_t *device_length, CompactFilter filter,
                                      CompactOutput out)
{
    if (!device_length)
        return COMPACT_NULL_POINTER;
    return run(work, filter, (CompactRequest){in, out, .device_length = device_length});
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
    return run(
        work, filter,
        (CompactRequest){
            keys, {NULL, capacity, count}, .device_length = table.device_length, .table = &table});
}

CompactStatus compact_indices(CompactWorkspace work, CompactInput in, CompactTest test,
                              CompactOutput out)
{
    return compact_indices_by(work, in, (CompactFilter){.test = test}, out);
}

CompactStatus compact_indices_by(CompactWorkspace work, CompactInput in, CompactFilter filter,
                                 CompactOutput out)
{
    if (filter.kind != COMPACT_BY_TEST)
        in = (CompactInput){filter.flags, in.length, 1};
    if (filter.kind == COMPACT_BY_FLAGS) // They are numbers to test.
        filter = (CompactFilter){.test = {COMPACT_UINT8, .op = COMPACT_NOT_EQUAL}};
    return run(work, filter, (CompactRequest){in, out, .action = COMPACT_WRITE_INDICES});
}

CompactStatus compact_count(CompactWorkspace work, CompactInput in, CompactTest test,
                            uint64_t *count)
{
    return compact_select(work, in, test, (CompactOutput){.count = count});
}

CompactStatus compact_partition(CompactWorkspace work, CompactInput in, CompactTest test,
                                CompactOutput out)
{
    return run(work, (CompactFilter){.test = test},
               (CompactRequest){in, out, .action = COMPACT_WRITE_ALL});
}

CompactStatus compact_partition_copy(CompactWorkspace work, CompactInput in, CompactFilter filter,
                                     CompactOutput out, CompactRest rest)
{
    return run(work, filter, (CompactRequest){in, out, COMPACT_WRITE_ALL, .rest = &rest});
}

CompactStatus compact_unique(CompactWorkspace work, CompactInput in, CompactRuns runs,
                             CompactOutput out)
{
    return compact_queue_runs(work, &(CompactRequest){in, out, .runs = &runs});
}
