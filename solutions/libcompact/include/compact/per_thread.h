/// @file
/// Under nvcc's `--default-stream per-thread`, a NULL stream is the calling thread's own. As CUDA's
/// headers do for its functions, this gives each of the library's a twin that says so.
/// compact.h includes it, after its own declarations.
#pragma once

#include <driver_types.h>

/// @cond
#define COMPACT_TWIN(name, parameters, arguments)                                                  \
    static inline CompactStatus name##_per_thread parameters                                       \
    {                                                                                              \
        work.stream = work.stream ? work.stream : cudaStreamPerThread;                             \
        return name arguments;                                                                     \
    }
#define COMPACT_ARRAY_TWIN(name, Filter, Output)                                                   \
    COMPACT_TWIN(name, (CompactWorkspace work, CompactInput in, Filter filter, Output out),        \
                 (work, in, filter, out))

COMPACT_TWIN(compact_init, (CompactWorkspace work), (work))
COMPACT_ARRAY_TWIN(compact_select, CompactTest, CompactOutput)
COMPACT_ARRAY_TWIN(compact_select_flagged, const uint8_t *, CompactOutput)
COMPACT_ARRAY_TWIN(compact_select_masked, CompactMask, CompactOutput)
COMPACT_ARRAY_TWIN(compact_indices, CompactTest, CompactOutput)
COMPACT_ARRAY_TWIN(compact_indices_by, CompactFilter, CompactOutput)
COMPACT_ARRAY_TWIN(compact_count, CompactTest, uint64_t *)
COMPACT_ARRAY_TWIN(compact_partition, CompactTest, CompactOutput)
COMPACT_ARRAY_TWIN(compact_unique, CompactRuns, CompactOutput)
COMPACT_TWIN(compact_partition_copy,
             (CompactWorkspace work, CompactInput in, CompactFilter filter, CompactOutput out,
              CompactRest rest),
             (work, in, filter, out, rest))
COMPACT_TWIN(compact_select_indirect,
             (CompactWorkspace work, CompactInput in, const uint64_t *device_length,
              CompactFilter filter, CompactOutput out),
             (work, in, device_length, filter, out))
COMPACT_TWIN(compact_select_columns,
             (CompactWorkspace work, CompactTable table, CompactFilter filter, uint64_t capacity,
              uint64_t *count),
             (work, table, filter, capacity, count))
#undef COMPACT_ARRAY_TWIN
#undef COMPACT_TWIN

#define compact_init compact_init_per_thread
#define compact_select compact_select_per_thread
#define compact_select_flagged compact_select_flagged_per_thread
#define compact_select_masked compact_select_masked_per_thread
#define compact_indices compact_indices_per_thread
#define compact_indices_by compact_indices_by_per_thread
#define compact_count compact_count_per_thread
#define compact_partition compact_partition_per_thread
#define compact_unique compact_unique_per_thread
#define compact_partition_copy compact_partition_copy_per_thread
#define compact_select_indirect compact_select_indirect_per_thread
#define compact_select_columns compact_select_columns_per_thread
/// @endcond
