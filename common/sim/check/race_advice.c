// Two threads that race within a block are between the same two barriers, so the code between those
// says which access was meant to come first.
#include "race_advice.h"

#include "knowledge.h"

#include "sim/ptx/flow.h"

Distance distance_between(Stamp a, Stamp b)
{
    if (a.thread / WARP_LANES == b.thread / WARP_LANES)
        return ONE_WARP;
    bool one_block = (a.thread - launch.first_thread) / block_stride() ==
                     (b.thread - launch.first_thread) / block_stride();
    return one_block ? ONE_BLOCK : TWO_BLOCKS;
}

/// If the later access's block has seen a flag from the earlier one's, which fence is missing.
static const char *missing_fence(const Access *access, Stamp earlier)
{
    const Block *block = access->warp->block;
    bool is_near = distance_between(earlier, (Stamp){.thread = block->first_thread}) != TWO_BLOCKS;
    const char *fix = NULL;
    for (unsigned i = 0; i < volume(launch.plan.block); i++) {
        const Thread *thread = &block->warps[i / WARP_LANES].threads[i % WARP_LANES];
        if (is_near && block->first_thread + i != access_thread(access))
            continue; // A barrier may as well be what is missing.
        if (knowledge_holds(thread->known, earlier))
            return NULL;
        if (knowledge_holds(thread->seen.device, earlier) ||
            knowledge_holds(thread->seen.block, earlier))
            return "the reader's fence is missing. The writer fenced before it set the flag or "
                   "counter; put __threadfence() after the read of that too, or read it with "
                   "acquire";
        if (thread->awaited.thread == earlier.thread && thread->awaited.time >= earlier.time)
            fix = "the flag or lock between the two releases nothing. Put __threadfence(), or a "
                  "release, after the writer's access and before it sets the flag; the reader "
                  "needs __threadfence(), or an acquire, after it has seen the flag";
    }
    return fix;
}

/// Whether all of a block's threads would use the same address.
static bool has_one_address(const Instruction *in)
{
    Inputs index = inputs_of(in->function, in->addresses[0].base);
    return !index.thread_index && !index.data;
}

/// An instruction with this opcode that a thread runs just before or after `in`, on its address.
static const Instruction *companion(const Instruction *in, const char *opcode, bool after)
{
    FOR_EACH_INSTRUCTION (other, in->function)
        if (is_opcode(other, opcode) && same_address(in, other) &&
            (other->rank > in->rank) == after &&
            leads_to(after ? in : other, after ? other : in, true))
            return other;
    return NULL;
}

/// Whether it is one of a load and a store that a thread makes at one address.
static bool is_rewrite(const Instruction *in)
{
    return (is_opcode(in, "ld") && companion(in, "st", true)) ||
           (is_opcode(in, "st") && companion(in, "ld", false));
}

/// Whether such a pair is a read-modify-write: `total += x`, or a test of one variable that is then
/// set. A swap is not.
static bool is_update(const Instruction *in)
{
    if (!is_rewrite(in))
        return false;
    const Instruction *load = is_opcode(in, "ld") ? in : companion(in, "ld", false);
    const Instruction *store = is_opcode(in, "st") ? in : companion(in, "st", true);
    return feeds(load, store->sources[0]) || has_one_address(in);
}

static bool stores_constant(const Instruction *in)
{
    Inputs value = inputs_of(in->function, in->sources[0]);
    return is_opcode(in, "st") && !value.thread_index && !value.block_index && !value.data;
}

/// Whether every block uses the same addresses. One that has shared memory may mean to.
static bool ignores_block(const Instruction *in)
{
    Inputs index = inputs_of(in->function, in->addresses[0].base);
    return index.thread_index && !index.block_index && !index.data &&
           !launch.plan.kernel->shared_bytes && !launch.plan.dynamic_shared_bytes;
}

static RaceAdvice advise_on_barrier(const Instruction *write, const Instruction *read,
                                    Distance distance)
{
    bool in_warp = distance == ONE_WARP;
    bool reads_next = leads_to(write, read, in_warp), writes_next = leads_to(read, write, in_warp);
    const char *barrier = in_warp ? "__syncwarp()" : "__syncthreads()";
    if (write->from_cub && read->from_cub)
        return (RaceAdvice){SIM_EARLY_REUSE, phrase("CUB's temporary storage is used again while "
                                                    "it is still in use: put %s between the uses",
                                                    barrier)};
    if (reads_next && writes_next)
        return (RaceAdvice){SIM_NO_BARRIER, phrase("each round of the loop needs %s twice: between "
                                                   "its reads and its writes, and after both",
                                                   barrier)};
    if (writes_next)
        return (RaceAdvice){SIM_EARLY_REUSE,
                            phrase("the old value is overwritten while others may still need it: "
                                   "put %s after the read and before the write",
                                   barrier)};
    return (RaceAdvice){SIM_NO_BARRIER, phrase("the read does not wait for the write: put %s "
                                               "between them, where every thread of the %s passes",
                                               barrier, in_warp ? "warp" : "block")};
}

static RaceAdvice advise_on_read(const Instruction *write, const Instruction *read,
                                 Distance distance)
{
    if (companion(read, "atom.cas", true) || companion(read, "atom.m", true))
        return (RaceAdvice){SIM_PLAIN_ACCESS,
                            phrase("a plain read before an atomic is a common idiom, and a stale "
                                   "value does no harm, but it is formally a race: make the read "
                                   "cuda::atomic_ref(x).load(cuda::memory_order_relaxed)")};
    if (companion(read, "atom", true) || companion(read, "atom", false))
        return (RaceAdvice){SIM_PLAIN_ACCESS,
                            phrase("other threads change it between your atomic and your read: use "
                                   "the value that the atomic returns, and read the total later")};
    if (distance != TWO_BLOCKS)
        return advise_on_barrier(write, read, distance);
    bool is_polled = read->order != ORDER_WEAK || write->order != ORDER_WEAK;
    if (is_polled && is_opcode(write, "st"))
        return (RaceAdvice){SIM_PLAIN_ACCESS, phrase("only one of the two is atomic or volatile: "
                                                     "make the other one so too")};
    if (read->rank < write->rank && leads_to(read, write, false))
        return (RaceAdvice){SIM_ACROSS_BLOCKS,
                            phrase("no barrier orders two blocks, so one overwrites what another "
                                   "has yet to read: write the results to a second buffer")};
    return (RaceAdvice){SIM_ACROSS_BLOCKS,
                        phrase("no barrier orders two blocks: move the read and the write into "
                               "kernels of their own")};
}

static RaceAdvice advise_on_slot(void)
{
    return (RaceAdvice){SIM_SAME_SLOT,
                        phrase("two threads store to one slot, which no barrier mends: give each "
                               "an index of its own or, for one value, let one thread store it")};
}

static RaceAdvice advise_on_writes(const Instruction *a, const Instruction *b, Distance distance,
                                   bool is_shared)
{
    const Instruction *reset = stores_constant(a) ? a : b, *use = reset == a ? b : a;
    bool resets = a->site != b->site && stores_constant(reset);
    if (resets && !is_shared && (!is_opcode(use, "st") || is_update(use)))
        return (RaceAdvice){SIM_ACROSS_BLOCKS,
                            phrase("one thread sets it while others already change it: set it "
                                   "before the launch, with cudaMemset or an earlier kernel")};
    if (resets && distance != TWO_BLOCKS)
        return (RaceAdvice){SIM_NO_BARRIER,
                            phrase("one thread sets it while another uses it: put %s between them",
                                   distance == ONE_WARP ? "__syncwarp()" : "__syncthreads()")};
    if (!is_opcode(a, "st") || !is_opcode(b, "st"))
        return (RaceAdvice){SIM_PLAIN_ACCESS, {""}};
    return a->from_cub && b->from_cub ? (RaceAdvice){SIM_SAME_SLOT, {""}} : advise_on_slot();
}

static RaceAdvice advise_on_copy(const Instruction *copy, const Instruction *use)
{
    if (leads_to(use, copy, false) && !leads_to(copy, use, false))
        return (RaceAdvice){SIM_EARLY_REUSE, phrase("the copy starts while its bytes are in use: "
                                                    "put a barrier between that use and the copy")};
    return (RaceAdvice){SIM_NO_BARRIER,
                        phrase("wait for the copy before using its bytes; a thread that does not "
                               "wait for it needs a barrier after one that does")};
}

RaceAdvice advise_on_race(const Race *race)
{
    const Instruction *earlier = instruction_by_id(race->earlier.stamp.instruction);
    const Instruction *later = race->access->instruction;
    Distance distance = distance_between(race->earlier.stamp, race->later.stamp);
    if (earlier->site->in_library && later->site->in_library &&
        is_library_kernel(launch.plan.kernel)) {
        const char *fix = "this call's output overlaps its input: give it a buffer of its own";
        bool both_store = is_opcode(earlier, "st") && is_opcode(later, "st");
        return (RaceAdvice){SIM_SAME_SLOT, phrase("%s", both_store ? "" : fix)};
    }
    bool copies_first = race->earlier.stamp.async;
    if (copies_first && race->later.stamp.async)
        return (RaceAdvice){SIM_SAME_SLOT, {""}};
    if (copies_first || race->later.stamp.async)
        return advise_on_copy(copies_first ? earlier : later, copies_first ? later : earlier);
    const char *fence = missing_fence(race->access, race->earlier.stamp);
    if (fence)
        return (RaceAdvice){SIM_NO_FENCE, phrase("%s", fence)};
    if (distance == TWO_BLOCKS && ignores_block(earlier) && ignores_block(later))
        return (RaceAdvice){SIM_SAME_SLOT, phrase("every block uses the same addresses: the index "
                                                  "needs blockIdx as well as threadIdx")};
    if (is_update(earlier) && is_update(later))
        return (RaceAdvice){
            SIM_LOST_UPDATE,
            phrase("several threads read, change and write it, so updates are "
                   "lost, which no barrier mends: use an atomic, such as atomicAdd")};
    if (is_rewrite(earlier) && is_rewrite(later))
        return advise_on_slot();
    // On a short input, a variable of the whole block may be used by only one warp.
    if (distance == ONE_WARP && launch.block_warps > 1 && has_one_address(earlier) &&
        has_one_address(later))
        distance = ONE_BLOCK;
    if (is_opcode(earlier, "ld"))
        return advise_on_read(later, earlier, distance);
    if (is_opcode(later, "ld"))
        return advise_on_read(earlier, later, distance);
    return advise_on_writes(earlier, later, distance, race->region->kind == REGION_SHARED);
}
