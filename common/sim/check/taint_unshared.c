#include "taint_unshared.h"

enum { LONGEST_DERIVATION = 8 };
enum { MOST_COPIES_EXAMINED = 1024 }; ///< In a launch: it is slow, and most are padding.

/// Whether a register, as `in` reads it, follows from the thread's index; and, if `by_equality`,
/// through a test such as `threadIdx.x == 0`. A test such as `i < n` never counts.
static bool follows_thread(const Instruction *in, Row row, bool by_equality, unsigned depth)
{
    const Function *function = in->function;
    for (size_t i = 0; i < function->specials.count; i++) {
        const Special *special = &function->specials.items[i];
        if (special->row == row)
            return !by_equality &&
                   (special->kind == SPECIAL_THREAD_INDEX || special->kind == SPECIAL_LANE);
    }
    while (in > function->code.items && (--in)->results[0] != row) {
    }
    if (row < 0 || depth == LONGEST_DERIVATION || in->results[0] != row || !in->opcode->compute ||
        (in->comparison && in->comparison != EQUAL && in->comparison != (LESS | GREATER)))
        return false;
    for (unsigned i = 0; i < in->source_count; i++)
        if (follows_thread(in, in->sources[i], by_equality && !in->comparison, depth + 1))
            return true;
    return false;
}

/// Whether a branch that picks a thread leads past an instruction.
static bool runs_in_picked_thread(const Instruction *in)
{
    const Instruction *code = in->function->code.items;
    for (const Instruction *branch = code; branch < in; branch++)
        if (branch->opcode->traits & BRANCHES && code[branch->target].rank > in->rank &&
            follows_thread(branch, branch->guard, true, 0))
            return true;
    return false;
}

static bool has_barrier_between(const Instruction *first, const Instruction *last)
{
    for (const Instruction *in = first; in < last; in++)
        if (strcmp(in->opcode->name, "bar.sync") == 0 ||
            strcmp(in->opcode->name, "barrier.sync") == 0)
            return true;
    return false;
}

/// The lanes that have set a register, or with no `setter` a byte of their local memory.
static LaneMask lanes_that_set(const Warp *warp, const Instruction *setter, uint64_t address)
{
    const Registers *registers = &warp->registers;
    if (setter)
        return registers->function == setter->function
                   ? ~(registers->taints[setter->results[0]].lanes &
                       registers->taints[setter->results[0]].unset)
                   : 0;
    LaneMask lanes = 0;
    FOR_EACH_LANE (lane, ALL_LANES) {
        const Region *stack = warp->threads[lane].stack;
        if (stack && region_holds(stack, address, 1) &&
            stack->states[address - stack->base] == BYTE_KNOWN)
            lanes |= lane_bit(lane);
    }
    return lanes;
}

/// The first store to local memory before `use` that threads divide among themselves, or NULL.
static const Instruction *divided_store(const Instruction *use)
{
    for (const Instruction *in = use->function->code.items; in < use; in++)
        if (strcmp(in->opcode->name, "st") == 0 && in->space == SPACE_LOCAL &&
            (runs_in_picked_thread(in) || follows_thread(in, in->addresses[0].base, false, 0)))
            return in;
    return NULL;
}

bool explain_unshared(Report *report, const Warp *warp, const Instruction *use, Unknown unknown)
{
    Origin origin = unknown.origin;
    const Instruction *setter = origin.address || origin.named_lanes ? NULL : origin.in,
                      *write = NULL;
    if (setter && setter->function == launch.plan.kernel && runs_in_picked_thread(setter))
        write = setter;
    else if (!setter && in_window(unknown.via, LOCAL_WINDOW))
        write = divided_store(use);
    if (!write)
        return false;

    unsigned owners = 0;
    for (const Warp *other = warp->block->warps; other < warp->block->warps + launch.block_warps;
         other++) {
        LaneMask lanes = lanes_that_set(other, setter, unknown.via);
        if (lanes & (lanes - 1))
            return false;
        if (lanes && owners++ == 0)
            report->details[1] = phrase("each thread has its own copy, and it was set by %s",
                                        name_threads(other, lanes).text);
    }
    bool is_blockwide =
        owners == 1 && write->function == use->function && has_barrier_between(write, use);
    LaneMask in_warp = setter ? lanes_that_set(warp, setter, 0) : 0;
    // The compiler drops a copy of a __shared__ variable that nothing writes, as CUB's storage is.
    if (is_blockwide && (in_window(origin.address, SHARED_WINDOW) || use->function->library_file))
        report->fix = "keep it in shared memory, and use it there through a reference, not a copy";
    else if (is_blockwide)
        report->fix = "declare it __shared__, so that the whole block has one copy";
    else if (in_warp && (owners > 1 || launch.block_warps == 1 || (warp->index && in_warp == 1)))
        report->fix = "pass it from that lane to the rest of its warp with __shfl_sync";
    else if (owners || setter)
        report->fix = NULL;
    return is_blockwide;
}

bool is_unshared_copy(const Access *store, Unknown unknown)
{
    return (!unknown.origin.address || in_window(unknown.via, LOCAL_WINDOW)) &&
           launch.copies_examined++ < MOST_COPIES_EXAMINED &&
           explain_unshared(&(Report){0}, store->warp, store->instruction, unknown);
}
