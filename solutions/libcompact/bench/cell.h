/// @file
/// One cell of the library's table, and the implementations that are measured on it.
#pragma once

#include <cuda_runtime_api.h>
#include <stdbool.h>
#include <stdint.h>

#ifdef __cplusplus
extern "C" {
#endif

enum {
    RECORD_BYTES = 64,   ///< Of the records in the main table.
    MAX_COLUMNS = 100,   ///< Of a table, whose columns have 4-byte items.
    MAX_BOUND = 1 << 27, ///< What a length on the device may be.
};

/// What is done.
typedef enum {
    OP_SELECT,
    OP_FIELD, ///< A select of 8-byte records by their last word.
    OP_PARTITION,
    OP_COUNT,
    OP_FLAGGED,
    OP_FLAGGED_ODD, ///< The flags are at an odd address.
    OP_MASKED,
    OP_COLUMNS,
    OP_TABLE,    ///< Many columns, for which CUB selects the rows' indices, and a kernel gathers.
    OP_ROWS,     ///< Long flagged rows, likewise.
    OP_INDICES,  ///< Of fewer than half of the items, so that they fit the output.
    OP_GRAPH,    ///< A select that is replayed from a CUDA graph.
    OP_INDIRECT, ///< A select whose length is on the device. CUB is told it.
    OP_SPLIT,    ///< A partition into two outputs: the second follows room for every item.
    OP_UNIQUE,   ///< Of runs whose heads are the kept items.
    OP_RUNS,     ///< The same, with a second output of 4-byte lengths.
} Op;

/// What the L2 cache holds when a timed run starts.
typedef enum {
    CACHE_DIRTY, ///< Another buffer, just written, as everywhere else in the course.
    CACHE_COLD,  ///< Another buffer, just read, so that no write-back is charged to the run.
    CACHE_WARM,  ///< What the same call left there.
} Cache;

/// One problem.
typedef struct {
    Op op;                 ///< What is done.
    size_t item_bytes;     ///< For a table, of a row.
    uint64_t items;        ///< How many there are.
    unsigned keep_percent; ///< About how many are kept.
    Cache cache;           ///< How it is timed.
} Cell;

/// Whether flags or a mask choose the items.
static inline bool has_flags(Cell cell)
{
    return cell.op >= OP_FLAGGED && cell.op <= OP_ROWS;
}

/// Whether the items are the rows of a table.
static inline bool has_columns(Cell cell)
{
    return cell.op == OP_COLUMNS || cell.op == OP_TABLE;
}

/// The size of its outputs.
static inline size_t output_bytes(Cell cell)
{
    return cell.items * cell.item_bytes * (cell.op == OP_SPLIT || cell.op == OP_RUNS ? 2 : 1);
}

/// The size of the key that ends each item, or from which flags are made. Keys of 4 bytes are
/// signed, as in the chapters, and the others unsigned.
static inline size_t key_bytes(Cell cell)
{
    if (has_flags(cell) || cell.op == OP_FIELD || cell.item_bytes > sizeof(uint64_t))
        return sizeof(int32_t);
    return cell.item_bytes == 3 ? 1 : cell.item_bytes;
}

/// A cell with its buffers, all on the device.
typedef struct {
    Cell cell;              ///< The problem.
    const void *d_in;       ///< The items.
    uint8_t *d_flags;       ///< Or the mask.
    uint64_t threshold;     ///< Keys above this are kept.
    uint64_t kept;          ///< How many those are. The limit reads it, and Thrust sets it.
    uint64_t bound;         ///< The most that `*d_length` may be.
    uint64_t *d_length;     ///< How many items there are.
    cudaStream_t stream;    ///< The default stream, unless a select is being captured.
    void *d_out;            ///< Room for every item.
    uint64_t *d_count;      ///< Receives the number kept.
    void *d_scratch;        ///< The implementation's own.
    size_t scratch_bytes;   ///< Its size.
    cudaGraphExec_t replay; ///< What runs in its place, in a cell that times a graph.
} Job;

/// Each queues a job on its stream, and stops the program if that is refused.
/// @{
void run_cub(Job *job);
void run_thrust(Job *job); ///< Only selects 4-byte items.
void run_limit(Job *job);  ///< Moves as many bytes as the job must, and selects nothing.
/// @}

/// Reads a buffer, so that it takes the L2 cache's place.
void read_through(void *d_buffer, size_t bytes);

/// The scratch that run_cub needs.
size_t cub_scratch_bytes(Job job);

/// Sets flag or bit i if the input's word i is above the threshold, and clears the others.
void write_flags(const Job *job);

/// Whether two arrays on the device are equal.
bool same_on_device(const void *d_left, const void *d_right, size_t bytes);

#ifdef __cplusplus
}
#endif
