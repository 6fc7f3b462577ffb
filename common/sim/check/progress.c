#include "progress.h"

#include "stop.h"
#include "trend.h"

#include <inttypes.h>

enum {
    POLLS_BEFORE_GIVING_WAY = 64, ///< To the warp's other lanes.
    POLLS_OF_A_STUCK_WARP = 4 * POLLS_BEFORE_GIVING_WAY,
    POLLS_OF_A_STUCK_LAUNCH = 50000,
    INSTRUCTIONS_PER_VERDICT = 4000, ///< For each resident warp.
    PATIENCE_WHEN_UNCLEAR = 5,       ///< Times the usual. A check's kernels are known to be short.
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

void note_exit(void)
{
    launch.changes++;
    launch.last_progress = launch.instructions;
    if (launch.watched_since)
        trend_forget();
    launch.watched_since = 0;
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
    if (region && is_host_memory(region) && region->kind != REGION_MANAGED)
        give_up(
            "%s waits at %s for a change in host memory, but here the host waits for each kernel",
            launch.plan.kernel->name, name_site(polling->instruction->site).text);
    Phrase lack = {0};
    for (size_t i = 0; i < warp->block->mbarriers.count; i++) {
        const Mbarrier *mbarrier = &warp->block->mbarriers.items[i];
        if (mbarrier->address == polling->address)
            lack = phrase(", which still expects %" PRId64 " arrivals and %" PRId64 " bytes",
                          mbarrier->pending, mbarrier->pending_bytes);
    }
    return phrase("%s waits at %s for a change in %s%s", name_threads(warp, polling->lanes).text,
                  name_site(polling->instruction->site).text,
                  region ? name_place(region, polling->address, 1).text : "local memory",
                  lack.text);
}

static _Noreturn void stop_deadlock(void)
{
    qsort((void *)launch.resident.items, launch.resident.count, sizeof(Block *), compare_blocks);
    uint64_t unstarted = volume(launch.plan.grid) - launch.blocks_started;
    Report report = {
        .kind = SIM_DEADLOCK,
        .site = spinning_warp(launch.resident.items[0])->polling.instruction->site,
        .what = phrase("no progress: every running block waits for memory to change"),
    };
    size_t shown = smaller(launch.resident.count, MAX_DETAILS - 1);
    for (size_t i = 0; i < shown; i++)
        report.details[i] = name_wait(spinning_warp(launch.resident.items[i]));
    if (unstarted)
        report.details[shown] =
            phrase("%" PRIu64 " more blocks cannot start until one of these ends", unstarted);
    stop_kernel(&report);
}

static bool all_blocks_spin(void)
{
    if (launch.idle_since != launch.changes || launch.idle_polls < POLLS_OF_A_STUCK_LAUNCH)
        return false;
    for (size_t i = 0; i < launch.resident.count; i++)
        if (!spinning_warp(launch.resident.items[i]))
            return false;
    return true;
}

static _Noreturn void stop_endless_loop(const Warp *warp, Trend trend, uint64_t lately)
{
    static const char *const SIGNS[] = {
        [TREND_STILL] = "the values that it compares never change",
        [TREND_RECEDING] = "the values that it compares move apart",
        [TREND_UNCLEAR] =
            "it may yet end, if its data decides that; COURSE_SIM_PATIENCE lets it run longer",
    };
    const Instruction *loop = trend_outer_loop(warp, lately);
    stop_kernel(&(Report){
        .kind = SIM_ENDLESS_LOOP,
        .site = (loop ? loop : warp->next)->site,
        .what = phrase("in %" PRIu64 " million instructions, no thread has come nearer to its end",
                       (launch.instructions - launch.last_progress) / 1000000),
        .details = {phrase("%s is still in this loop", name_threads(warp, warp->active).text),
                    phrase("%s", SIGNS[trend])},
        .fix = trend == TREND_RECEDING ? "check the loop's condition and step" : NULL,
    });
}

/// Following a kernel is slow, so it starts only once the kernel looks stuck.
void require_progress(const Warp *warp)
{
    if (launch.watched_since && launch.instructions < launch.next_verdict)
        return;
    uint64_t waited = launch.instructions - launch.last_progress;
    bool spinning = all_blocks_spin();
    if (!spinning && waited < settings.patience / 2)
        return;
    launch.next_verdict =
        launch.instructions + INSTRUCTIONS_PER_VERDICT * launch.resident.count * launch.block_warps;
    if (!launch.watched_since) {
        launch.watched_since = launch.instructions;
        return;
    }
    uint64_t lately = (launch.watched_since + launch.instructions) / 2;
    Trend trend = trend_since(lately);
    bool is_unclear = trend == TREND_UNCLEAR && !settings.options.quiet;
    bool is_overdue = waited > settings.patience * (is_unclear ? PATIENCE_WHEN_UNCLEAR : 1);
    if (trend == TREND_ENDING)
        launch.last_progress = launch.instructions;
    else if (spinning && (trend < TREND_UNCLEAR || is_overdue))
        stop_deadlock();
    else if (is_overdue && warp->active)
        stop_endless_loop(warp, trend, lately);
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
            if (warp->in_intrinsic & lanes)
                report.fix = warp->threads[first_lane(lanes)].named_lanes & warp->live & ~lanes
                                 ? "every live lane that a mask names must make the same call: "
                                   "move it out of the branch"
                                 : "give the same mask in all the lanes that it names";
            shown[count] = at;
            report.details[count++] = name_waiters(warp, lanes);
        }
    }
    stop_kernel(&report);
}
