/// @file
/// One call from Python, as requests to the library.
#pragma once

#include <compact/detail/plan.h>

/// With no outputs, each only counts.
typedef enum { SELECT, PARTITION, NONZERO, UNIQUE, RUN_LENGTHS } Operation;

/// The arguments of `run` in _core.pyi.
typedef struct {
    Operation operation;    ///< What is done.
    CompactWorkspace work;  ///< On the current device.
    CompactRequest request; ///< Its input is the key, and its output has no items yet.
    CompactShape shape;     ///< The key's.
    CompactFilter filter;   ///< Flags also have a test, for counting.
    CompactTable table;     ///< A column for each output.
    uint64_t rest_capacity; ///< Of a partition's second.
    int waits;              ///< For the count, which is then in pinned memory.
} Call;

/// Returns NULL, or what went wrong.
const char *make_call(const Call *call);
