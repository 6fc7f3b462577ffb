/// @file
/// PTX after decoding: modules, functions and instructions, in the form that the machine runs.
#pragma once

#include "symbols.h"
#include "type.h"

#include "sim/base/site.h"
#include "sim/memory/region.h"

/// A value for each lane of a warp.
typedef struct {
    uint64_t lane[WARP_LANES];
} Lanes;

/// Names an operand: a register from 0 up, or the constant at index ~row.
typedef int32_t Row;

enum {
    ZERO_ROW = ~0, ///< The constant 0, which also stands in for operands that are left out.
    SINK_ROW = 0,  ///< The register `_`, which nothing reads.
};

/// A state space.
typedef enum {
    SPACE_GENERIC,
    SPACE_GLOBAL,
    SPACE_SHARED,
    SPACE_LOCAL,
    SPACE_CONST,
    SPACE_PARAM
} Space;

/// How an access or fence orders memory. Every kind but ORDER_WEAK makes an access "strong".
typedef enum {
    ORDER_WEAK = 0,
    ORDER_RELAXED = 1,
    ORDER_ACQUIRE = 2 | ORDER_RELAXED,
    ORDER_RELEASE = 4 | ORDER_RELAXED,
    ORDER_ACQ_REL = ORDER_ACQUIRE | ORDER_RELEASE,
    ORDER_SEQUENTIAL = 8 | ORDER_ACQ_REL,
    ORDER_VOLATILE = 16 | ORDER_RELAXED,
} Order;

/// Whether `order` does at least what `part` does.
static inline bool order_includes(Order order, Order part)
{
    return (order & part) == part;
}

/// The ways two values can compare. A comparison is the set of those for which it holds.
enum { LESS = 1, EQUAL = 2, GREATER = 4, UNORDERED = 8 };

/// A memory operand: `[base + offset]`.
typedef struct {
    Row base;
    Space space;
    uint64_t offset;
} Address;

/// A part of a call frame, or of a kernel's parameters.
typedef struct {
    size_t offset, size;
} Slot;

/// What a call passes, as slots of the caller's frame.
typedef struct {
    LIST(Slot) arguments;
    Slot result;
} Call;

enum { MAX_RESULTS = 4, MAX_SOURCES = 5, MAX_ADDRESSES = 3 };

/// One decoded instruction.
typedef struct Instruction {
    const struct Opcode *opcode;
    const struct Function *function;
    Site *site;
    uint32_t id;   ///< Among all that have been decoded, from 1.
    uint32_t rank; ///< Its place in an order where loops are unbroken (rank.c).
    Row guard;     ///< A predicate register, or ZERO_ROW for none.
    Row results[MAX_RESULTS], sources[MAX_SOURCES];
    uint8_t result_count, source_count, address_count;
    bool guard_negated;
    uint64_t result_mask; ///< The width of the result's register.
    Type type, source_type;

    uint8_t vector;         ///< 1, 2 or 4.
    uint8_t comparison;     ///< LESS, EQUAL, GREATER and UNORDERED.
    bool ends_in_predicate; ///< Its last source is one.
    bool from_cub;          ///< It was inlined from CUB or Thrust.
    bool in_collective;     ///< It is part of a collective of cooperative groups.
    bool stays_rolled;      ///< It heads a loop that ptxas is told not to unroll.
    bool skips_l1, block_scoped, system_scoped, flush_subnormals, saturate, round_to_integer;
    int rounding; ///< FE_TONEAREST or its kin.
    Order order;
    Space space;
    Address addresses[MAX_ADDRESSES];

    uint32_t target;   ///< Where a branch goes, as an index into the function's code.
    uint32_t loop_end; ///< At the head of a loop, the rank just after the loop; otherwise 0.
    Call *call;
    Token text; ///< As written, for messages.
} Instruction;

/// Values that a function reads as registers, and that are set as it is entered.
typedef enum {
    SPECIAL_THREAD_INDEX, ///< This and the next three take an axis as their argument.
    SPECIAL_BLOCK_SIZE,
    SPECIAL_BLOCK_INDEX,
    SPECIAL_GRID_SIZE,
    SPECIAL_LANE,
    SPECIAL_LANE_MASK, ///< The argument is the comparison with this lane.
    SPECIAL_WARP,
    SPECIAL_MULTIPROCESSOR,
    SPECIAL_DYNAMIC_SHARED_BYTES,
    SPECIAL_GRID_BARRIER,  ///< Half of its address. The argument is the shift to that half.
    SPECIAL_FRAME_ADDRESS, ///< The argument is an offset into the frame.
} SpecialKind;

/// One such value.
typedef struct {
    SpecialKind kind;
    uint64_t argument;
    Row row;
} Special;

/// A kernel or device function. Its body is decoded when it is first needed.
typedef struct Function {
    struct Module *module;
    char *symbol, *name;
    bool is_kernel, has_body;
    Lexer header; ///< Just after `.entry` or `.func`.

    LIST(Instruction) code;
    LIST(Lanes) constants;
    LIST(Special) specials;
    LIST(Slot) parameters;
    Slot result;
    size_t register_count, parameter_bytes, frame_bytes, shared_bytes;
    unsigned max_threads;
    const char *library_file; ///< For SimLaunch.

    // What the program has set or asked, if it is a kernel.
    unsigned cache_percent; ///< Of an SM's shared memory, how much it asks to have as L1 cache.
    size_t max_dynamic_shared_bytes;
    bool knows_occupancy;
} Function;

/// Whether a function is a kernel of CUB or Thrust.
static inline bool is_library_kernel(const Function *function)
{
    return strncmp(function->name, "cub::", 5) == 0 || strncmp(function->name, "thrust::", 8) == 0;
}

/// A __shared__ variable. Each has a stretch of shared addresses to itself, far from the others.
typedef struct {
    char *name;
    size_t size;
    size_t skew; ///< How far past a multiple of SHARED_ALIGNMENT a GPU would place it.
} SharedVariable;

enum {
    SHARED_STRETCH = 1 << 19,
    SHARED_ALIGNMENT = 1024,
    DYNAMIC_SHARED = 0,  ///< The variable that every `extern __shared__` array stands for.
    RESERVED_SHARED = 1, ///< The system's own, which cooperative groups use.
};

/// A source file named in the PTX.
typedef struct {
    uint64_t number;
    char *path;
    bool is_library;
} SourceFile;

/// The PTX of one object file.
typedef struct Module {
    const char *text;
    size_t length;
    unsigned architecture;
    const struct Opcode *const *opcodes;
    Symbols symbols;
    LIST(Function *) functions;
    LIST(SharedVariable) shared;
    LIST(SourceFile) files;
} Module;

/// The shared address of the variable at `index`.
static inline uint64_t shared_address(const Module *module, size_t index)
{
    return index * SHARED_STRETCH + SHARED_STRETCH / 4 + module->shared.items[index].skew;
}

/// Reads a module's declarations, and gives its variables memory. The text must outlive it.
/// `opcodes` has lists, each ended by a row without a name, and is itself ended by NULL.
Module *module_load(const char *text, size_t length, unsigned architecture,
                    const struct Opcode *const *opcodes);

/// A module's function or variable, or NULL.
const Symbol *module_find(const Module *module, const char *symbol);

/// Decodes a function's body, unless that has been done.
void function_decode(Function *function);

/// All that have been decoded, in the order of their ids.
typedef LIST(const Instruction *) Instructions;
extern Instructions all_instructions;

/// The instruction with this id. For 0, which a copy by the host has, one with no site.
static inline const Instruction *instruction_by_id(uint32_t id)
{
    static const Instruction none;
    return id ? all_instructions.items[id - 1] : &none;
}
