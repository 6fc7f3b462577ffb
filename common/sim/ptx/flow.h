/// @file
/// Questions about a function's code, for telling one mistake from another. None is quick.
#pragma once

#include "opcode.h"

/// Runs a statement for each instruction of a function, last to first.
#define FOR_EACH_INSTRUCTION(in, function)                                                         \
    for (const Instruction *(in) = (function)->code.items + (function)->code.count;                \
         (in) > (function)->code.items && (in)--;)

/// Whether an instruction's opcode starts with `name`, as "atom.add" does with "atom".
bool is_opcode(const Instruction *in, const char *name);

/// Whether a thread can get from one instruction to another without passing a block's barrier, nor
/// __syncwarp if `within_warp`.
bool leads_to(const Instruction *from, const Instruction *to, bool within_warp);

/// Whether two instructions name their addresses alike.
bool same_address(const Instruction *a, const Instruction *b);

/// Whether a value is computed from an instruction's result.
bool feeds(const Instruction *in, Row row);

/// What a value is computed from.
typedef struct {
    bool thread_index, block_index;
    bool data; ///< Memory other than the kernel's arguments, or another lane.
} Inputs;

Inputs inputs_of(const Function *function, Row row);
