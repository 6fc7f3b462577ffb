#include "progress.h"

#include "stop.h"

#include <inttypes.h>

enum {
    POLLS_BEFORE_GIVING_WAY = 64, ///< To the warp's other lanes.
    POLLS_OF_A_STUCK_WARP = 4 * POLLS_BEFORE_GIVING_WAY,
    POLLS_OF_A_STUCK_LAUNCH = 50000,
    INSTRUCTIONS_PER_BYTE = 16, ///< Allowed, so that one thread may walk through all memory.
};

void note_poll(Warp *warp, const Instruction *in, LaneMask lanes, uint64_t address, uint64_t seen)
{
    Polling *polling = &warp->polling;
    seen = mix(seen, in->rank);
    bool repeated = false;
    for (unsigned i = 0; i < REMEMBERED_POLLS; i++)
        repeated |= polling->signatures[i] == seen;
    if (!repeated) {
        polling->signatures[polling->oldest++ % REMEMBERED_POLLS] = seen;
        return;
    }
    if (polling->changes_seen != launch.changes)
        polling->idle = 0;
    if (launch.idle_since != launch.changes)
        launch.idle_polls = 0;
    polling->changes_seen = launch.idle_since = launch.changes;
    polling->idle++;
    launch.idle_polls++;
    polling->instruction = in;
    polling->address = address;
    polling->lanes = lanes;
    if (++polling->repeats % POLLS_BEFORE_GIVING_WAY == 0) {
        warp->stalled |= warp->active;
        warp_regroup(warp);
    }
    warp_yield(warp);
}

static bool is_spinning(const Warp *warp)
{
    return warp->polling.changes_seen == launch.changes &&
           warp->polling.idle >= POLLS_OF_A_STUCK_WARP;
}

/// A warp of a block that spins, if nothing else in the block could end that. Warps that only go
/// round a loop of barriers with it cannot.
static const Warp *spinning_warp(const Block *block)
{
    const Warp *spinning = NULL;
    for (unsigned i = launch.block_warps; i-- > 0;) {
        const Warp *warp = &block->warps[i];
        if (is_spinning(warp))
            spinning = warp;
        else if (runnable_lanes(warp))
            return NULL;
    }
    return spinning;
}

static int compare_blocks(const void *a, const void *b)
{
    uint64_t first = (*(Block *const *)a)->index, second = (*(Block *const *)b)->index;
    return (first > second) - (first < second);
}

static Phrase name_wait(const Warp *warp)
{
    const Polling *polling = &warp->polling;
    const Region *region = region_meant(warp->block, polling->address);
    return phrase("%s waits at %s for a change in %s", name_threads(warp, polling->lanes).text,
                  name_site(polling->instruction->site).text,
                  region ? name_place(region, polling->address, 1).text : "local memory");
}

static _Noreturn void stop_deadlock(void)
{
    qsort((void *)launch.resident.items, launch.resident.count, sizeof(Block *), compare_blocks);
    uint64_t unstarted = volume(launch.plan.grid) - launch.blocks_started;
    Report report = {
        .kind = SIM_DEADLOCK,
        .site = spinning_warp(launch.resident.items[0])->polling.instruction->site,
        .what = phrase("no progress: every running block waits for memory to change"),
        .fix = unstarted
                   ? "wait only for blocks that have started, for instance by taking tiles "
                     "from an atomic counter and not from blockIdx; and publish before waiting"
                   : "make sure that some thread writes the awaited value before it waits "
                     "or ends",
    };
    size_t shown = smaller(launch.resident.count, MAX_DETAILS - 1);
    for (size_t i = 0; i < shown; i++)
        report.details[i] = name_wait(spinning_warp(launch.resident.items[i]));
    if (unstarted)
        report.details[shown] =
            phrase("%" PRIu64 " more blocks cannot start until one of these ends", unstarted);
    stop_kernel(&report);
}

static bool is_deadlocked(void)
{
    if (launch.idle_since != launch.changes || launch.idle_polls < POLLS_OF_A_STUCK_LAUNCH)
        return false;
    for (size_t i = 0; i < launch.resident.count; i++)
        if (!spinning_warp(launch.resident.items[i]))
            return false;
    return true;
}

/// The branch that closes the innermost loop around an instruction, which has the line of its `for`
/// or `while`. Outside a loop, the instruction itself.
static const Instruction *loop_around(const Instruction *in)
{
    const Instruction *code = in->function->code.items, *closing = in, *innermost = NULL;
    for (const Instruction *branch = code; branch < code + in->function->code.count; branch++) {
        const Instruction *head = &code[branch->target];
        bool loops = branch->opcode->traits & BRANCHES && head->rank <= branch->rank;
        if (loops && head->rank <= in->rank && in->rank < head->loop_end &&
            (!innermost || head->rank > innermost->rank)) {
            innermost = head;
            closing = branch;
        }
    }
    return closing;
}

static _Noreturn void stop_endless_loop(const Warp *warp)
{
    stop_kernel(&(Report){
        .kind = SIM_ENDLESS_LOOP,
        .site = loop_around(warp->next)->site,
        .what = phrase("no thread has ended in %" PRIu64 " million instructions",
                       (launch.instructions - launch.last_exit) / 1000000),
        .details = {phrase("%s is still in this loop", name_threads(warp, warp->active).text)},
        .fix = "check the loop's condition and step; a loop that waits for another thread needs an "
               "atomic or volatile load. For honest long work, raise COURSE_SIM_PATIENCE",
    });
}

void require_progress(const Warp *warp)
{
    if (is_deadlocked())
        stop_deadlock();
    uint64_t allowed = settings.patience + INSTRUCTIONS_PER_BYTE * device_bytes_in_use();
    if (warp->active && launch.instructions - launch.last_exit > allowed)
        stop_endless_loop(warp);
}

static LaneMask waiting_with(const Warp *warp, unsigned first)
{
    LaneMask lanes = warp->live;
    FOR_EACH_LANE (lane, warp->live)
        if (warp->threads[lane].waits_at != warp->threads[first].waits_at)
            lanes &= ~lane_bit(lane);
    return lanes;
}

static Phrase name_waiters(const Warp *warp, LaneMask lanes)
{
    const Thread *thread = &warp->threads[first_lane(lanes)];
    Phrase at =
        phrase("%s at %s", name_threads(warp, lanes).text, name_site(thread->waits_at->site).text);
    if (warp->in_barrier & lanes)
        return phrase("%s, in a barrier", at.text);
    LaneMask awaited = thread->named_lanes & warp->live & ~lanes;
    return awaited ? phrase("%s, waiting for %s", at.text, name_lanes(awaited).text)
                   : phrase("%s, with masks that differ", at.text);
}

void stop_stuck_block(const Block *block)
{
    Report report = {
        .kind = SIM_MISSED_SYNC,
        .what = phrase("threads wait here for others that wait elsewhere"),
        .fix = "every live lane that a mask names must make the same call, and every live thread "
               "of a block must reach its barrier: move the call out of the branch",
    };
    const Instruction *shown[MAX_DETAILS];
    size_t count = 0;
    for (const Warp *warp = block->warps; warp < block->warps + launch.block_warps; warp++) {
        for (LaneMask left = warp->live, lanes; left; left &= ~lanes) {
            lanes = waiting_with(warp, first_lane(left));
            const Instruction *at = warp->threads[first_lane(left)].waits_at;
            size_t i = 0;
            while (i < count && shown[i] != at)
                i++;
            if (i < count || count == MAX_DETAILS)
                continue;
            // A warp intrinsic is the likelier culprit, so its line heads the finding.
            if (!report.site || warp->in_intrinsic & lanes)
                report.site = at->site;
            shown[count] = at;
            report.details[count++] = name_waiters(warp, lanes);
        }
    }
    stop_kernel(&report);
}
