/// @file
/// One cell of the library's table, and the implementations that are measured on it.
#pragma once

#include <cuda_runtime_api.h>
#include <stdbool.h>
#include <stdint.h>

#ifdef __cplusplus
extern "C" {
#endif

/// A record is 16 words, and the last is its key.
enum { RECORD_BYTES = 64, RECORD_KEY_OFFSET = 60 };

/// The `op` column.
typedef enum { OP_SELECT, OP_FLAGGED, OP_PARTITION } Op;

/// One problem. Keys of 4 bytes are signed, as in the chapters, and the others unsigned.
typedef struct {
    Op op;                 ///< What is done.
    size_t item_bytes;     ///< 1, 2, 4, 8 or RECORD_BYTES. Always 4 for flags and partitions.
    uint64_t items;        ///< How many there are.
    unsigned keep_percent; ///< About how many are kept.
} Cell;

/// A cell with its buffers, all on the device.
typedef struct {
    Cell cell;            ///< The problem.
    const void *d_in;     ///< The items.
    uint8_t *d_flags;     ///< For OP_FLAGGED.
    uint64_t threshold;   ///< Keys above this are kept.
    uint64_t kept;        ///< How many those are. The limit reads it, and Thrust sets it.
    void *d_out;          ///< Room for every item.
    uint64_t *d_count;    ///< Receives the number kept.
    void *d_scratch;      ///< The implementation's own.
    size_t scratch_bytes; ///< Its size.
} Job;

/// Each queues its `context`, a Job, on the default stream, and stops the program if that is
/// refused.
/// @{
void run_libcompact(void *context);
void run_cub(void *context);
void run_thrust(void *context); ///< Only selects 4-byte items.
void run_limit(void *context);  ///< Moves as many bytes as the job must, and selects nothing.
/// @}

/// The scratch that run_cub needs.
size_t cub_scratch_bytes(Job job);

/// Sets the flag of each 4-byte item that is above the threshold, and clears the others.
void write_flags(const Job *job);

/// Whether two arrays on the device are equal.
bool same_on_device(const void *d_left, const void *d_right, size_t bytes);

#ifdef __cplusplus
}
#endif
