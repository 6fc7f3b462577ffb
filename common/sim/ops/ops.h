/// @file
/// The instruction set, and what the files of ops/ offer each other.
#pragma once

#include "sim/exec/access.h"

/// All that the machine can run, in the form that module_load takes.
extern const Opcode *const INSTRUCTION_SET[];

/// The opcodes of each file.
extern const Opcode INTEGER_OPCODES[], BIT_OPCODES[], FLOAT_OPCODES[], MOVE_OPCODES[],
    MEMORY_OPCODES[], ATOMIC_OPCODES[], INTRINSIC_OPCODES[], BARRIER_OPCODES[], MBARRIER_OPCODES[],
    COPY_OPCODES[], CONTROL_OPCODES[];

/// The operand that follows any optional ones: a mask, or a vote.
static inline Row last_source(const Instruction *in)
{
    return in->sources[in->source_count ? in->source_count - 1 : 0];
}

/// For instructions that change only speed.
static inline void do_nothing(Warp *warp, const Instruction *in, LaneMask lanes)
{
    (void)warp, (void)in, (void)lanes;
}

/// Completes each warp intrinsic whose live, named lanes are all there.
void settle_intrinsics(Warp *warp);

/// Opens each of a block's barriers whose threads are all there.
void settle_barriers(Block *block);

/// Tells the mbarrier at `where` that a lane's bulk copy has moved `bytes`.
void mbarrier_complete_copy(Warp *warp, const Instruction *in, unsigned lane, const Address *where,
                            size_t bytes, Knowledge *copy);

/// Runs a lane's call of a function that has no PTX: printf, or a failed assert.
void call_builtin(Warp *warp, const Instruction *in, unsigned lane, const Function *callee);
