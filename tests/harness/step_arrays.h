/// @file
/// The arrays of check/recording.h: numbering them, and writing down what the host puts in them.
#pragma once

#include "sim/sim.h"

/// One of the case's buffers, or any other memory that a kernel uses.
typedef struct {
    size_t number;
    const uint8_t *start; ///< Its device address.
    size_t size;
    bool is_input;
    uint64_t host_bytes; ///< How much the host had written anywhere when this was last looked at.
} StepArray;

/// Forgets the last call's arrays, and declares the case's buffers.
void step_arrays_begin(FILE *file);

/// The array that holds `address`, which is in `memory`. It is declared if it is new.
const StepArray *step_array_at(FILE *file, const void *address, SimMemory memory);

/// Writes what the host may have put in the case's buffers since their last use.
void step_arrays_refresh(FILE *file);

/// Writes what the outputs hold.
void step_arrays_write_outputs(FILE *file);
