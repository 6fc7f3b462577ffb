/// @file
/// How the decoder learns what the machine can run. Each file of ops/ lists its own opcodes.
#pragma once

#include "program.h"

struct Warp;

/// Runs an instruction on some lanes of a warp.
typedef void Execute(struct Warp *warp, const Instruction *instruction, LaneMask lanes);

/// Computes result number `part` of an instruction, for every lane, from four sources.
typedef void Compute(const Instruction *instruction, const Lanes *const *sources, unsigned part,
                     Lanes *result);

/// What the decoder and the checks need to know of an opcode.
enum {
    NO_RESULT = 1,      ///< Its first operand is a source.
    BRANCHES = 2,       ///< Its operand is a label.
    CALLS = 4,          ///< Its operands are those of `call`.
    ENDS = 8,           ///< Control never goes on to the next instruction.
    MOVES_BITS = 16,    ///< It copies, picks or rearranges its sources, and computes nothing.
    READS_CARRY = 32,   ///< The carry flag is its fourth source.
    SETS_CARRY = 64,    ///< The carry flag is its second result.
    ROUNDS = 128,       ///< It honours .rn and its kin, .ftz and .sat.
    SLOW = 256,         ///< A GPU runs it at a quarter of the usual rate, or less.
    SLOW_IF_WIDE = 512, ///< The same, on 64 bits.
    EMULATED = 1024,    ///< A GPU takes about one instruction per bit over it.
    READ_ONLY = 2048,   ///< It loads through a cache that the kernel's own writes do not update.
    ASYNC_PROXY = 4096, ///< The TMA makes its accesses.
};

/// The variant of an opcode that MOVES_BITS: the sources that say which bits go where.
enum { STEERED_BY_B = 2, STEERED_BY_C = 4, STEERED_BY_D = 8 };

/// One row of the instruction set.
typedef struct Opcode {
    /// Its name, and the modifiers that pick it out, in any order: "mul.wide". All an instruction's
    /// other modifiers must be general ones, such as a type or a scope (mnemonic.c).
    const char *name;
    TypeKind types;
    unsigned traits;
    Execute *execute;
    Compute *compute; ///< For arithmetic.
    int variant;      ///< Tells apart opcodes that share their Execute.
} Opcode;

/// Stands for what the simulator lacks. It gives up when run, so code that is never run is free.
extern const Opcode UNSUPPORTED;
