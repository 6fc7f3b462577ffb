#include "order.h"

#include "timeline.h"

bool is_before(Stamp earlier, const Access *access)
{
    if (is_plainly_before(earlier, access))
        return true;
    if (earlier.thread < launch.first_thread)
        return timeline_is_before(earlier.thread);
    const Warp *warp = access->warp;
    return knowledge_holds(warp->threads[access->lane].known, earlier) ||
           knowledge_holds(warp->known, earlier) || knowledge_holds(warp->block->known, earlier);
}

uint32_t order_tick(void)
{
    if (launch.clock == UINT32_MAX)
        give_up("%s synchronises more than 2^32 times", launch.plan.kernel->name);
    return ++launch.clock;
}

Knowledge *copies_started(const Warp *warp, unsigned lane, uint32_t since, uint32_t before)
{
    Span span = {warp->first_thread, WARP_LANES, lane_bit(lane), since, before, true};
    return knowledge_add(span, NULL, NULL);
}

static Span accesses_before(uint32_t time, ThreadId first, uint32_t count, LaneMask lanes)
{
    return (Span){.first_thread = first, .thread_count = count, .lanes = lanes, .before = time};
}

/// What every lane of a warp knows.
static Knowledge *common_knowledge(const Warp *warp)
{
    const Block *block = warp->block;
    Span of_block =
        accesses_before(block->synced_at, block->first_thread, block_stride(), ALL_LANES);
    Span of_warp = accesses_before(warp->synced_at, warp->first_thread, WARP_LANES, ALL_LANES);
    Knowledge *set = block->synced_at ? knowledge_add(of_block, block->known, NULL) : NULL;
    return warp->synced_at ? knowledge_add(of_warp, set, warp->known)
                           : knowledge_join(set, warp->known);
}

static Knowledge *known_to_lanes(const Warp *warp, LaneMask lanes)
{
    Knowledge *set = NULL;
    FOR_EACH_LANE (lane, lanes)
        set = knowledge_join(set, warp->threads[lane].known);
    return set;
}

static Knowledge *summary_upon(Knowledge *common, const Warp *warp, LaneMask lanes)
{
    Span own = accesses_before(order_tick(), warp->first_thread, WARP_LANES, lanes);
    return knowledge_add(own, known_to_lanes(warp, lanes), common);
}

Knowledge *order_summary(Warp *warp, LaneMask lanes)
{
    return summary_upon(common_knowledge(warp), warp, lanes);
}

void order_learn(Warp *warp, LaneMask lanes, Knowledge *set)
{
    if (lanes == warp->live) {
        warp->known = knowledge_join(warp->known, set);
        return;
    }
    FOR_EACH_LANE (lane, lanes)
        warp->threads[lane].known = knowledge_join(warp->threads[lane].known, set);
}

/// Moves what single lanes know, exited ones too, to the warp.
static void pool_knowledge(Warp *warp)
{
    if (settings.options.ignore_races)
        return;
    warp->known = knowledge_join(warp->known, known_to_lanes(warp, ALL_LANES));
    for (unsigned lane = 0; lane < WARP_LANES; lane++)
        warp->threads[lane].known = NULL;
}

void order_lanes(Warp *warp, LaneMask lanes)
{
    if (lanes == warp->live) {
        pool_knowledge(warp);
        warp->synced_at = order_tick();
        return;
    }
    Knowledge *met = summary_upon(NULL, warp, lanes);
    FOR_EACH_LANE (lane, lanes)
        warp->threads[lane].known = met;
}

void order_block(Block *block)
{
    for (unsigned i = 0; i < launch.block_warps; i++) {
        Warp *warp = &block->warps[i];
        pool_knowledge(warp);
        block->known = knowledge_join(block->known, warp->known);
        warp->known = NULL;
    }
    block->synced_at = order_tick();
}

static void acquire_seen(Thread *thread, bool block_scoped)
{
    thread->known = knowledge_join(thread->known, thread->seen.block);
    if (!block_scoped)
        thread->known = knowledge_join(thread->known, thread->seen.device);
}

void order_fence(Warp *warp, LaneMask lanes, Order order, bool block_scoped)
{
    Knowledge *common = common_knowledge(warp);
    FOR_EACH_LANE (lane, lanes) {
        Thread *thread = &warp->threads[lane];
        if (order != ORDER_RELEASE)
            acquire_seen(thread, block_scoped);
        if (order == ORDER_ACQUIRE)
            continue;
        thread->fenced.block = summary_upon(common, warp, lane_bit(lane));
        if (!block_scoped)
            thread->fenced.device = thread->fenced.block;
    }
    if (order == ORDER_ACQUIRE || order == ORDER_RELEASE)
        return;
    warp->block->fenced_at = launch.clock;
    if (!block_scoped)
        warp->block->device_fenced_at = launch.clock;
}

/// In PTX a release also covers its thread's later strong writes to the same address. Only the
/// newest is kept with its address. Older ones count as fences, which errs towards silence.
static ScopedKnowledge published_by(const Access *access)
{
    Thread *thread = &access->warp->threads[access->lane];
    bool releases = order_includes(access->instruction->order, ORDER_RELEASE);
    if (releases && thread->released_at != access_address(access)) {
        thread->fenced.device = knowledge_join(thread->fenced.device, thread->released.device);
        thread->fenced.block = knowledge_join(thread->fenced.block, thread->released.block);
        thread->released.device = NULL;
        thread->released_at = access_address(access);
    }
    if (releases) {
        thread->released.block = order_summary(access->warp, lane_bit(access->lane));
        if (!access->instruction->block_scoped)
            thread->released.device = thread->released.block;
        return thread->released;
    }
    if (thread->released_at != access_address(access))
        return thread->fenced;
    return (ScopedKnowledge){knowledge_join(thread->fenced.device, thread->released.device),
                             knowledge_join(thread->fenced.block, thread->released.block)};
}

void order_release(const Access *access, Release *release)
{
    const Instruction *in = access->instruction;
    ThreadId block = access->warp->block->first_thread;
    ScopedKnowledge published = published_by(access);
    if (access->kind == SIM_STORE)
        *release = (Release){0};
    if (!in->block_scoped)
        release->for_device = knowledge_join(release->for_device, published.device);
    if (published.block) {
        Knowledge *kept = release->block == block ? release->for_block : NULL;
        release->for_block = knowledge_join(kept, published.block);
        release->block = block;
    }
}

void order_acquire(const Access *access, const Release *release)
{
    const Instruction *in = access->instruction;
    Thread *thread = &access->warp->threads[access->lane];
    Knowledge *from_device = in->block_scoped ? NULL : release->for_device;
    Knowledge *from_block =
        release->block == access->warp->block->first_thread ? release->for_block : NULL;
    if (order_includes(in->order, ORDER_ACQUIRE)) {
        thread->known = knowledge_join(thread->known, from_device);
        thread->known = knowledge_join(thread->known, from_block);
        if (thread->polled_at == access_address(access)) // It also covers that earlier read.
            acquire_seen(thread, in->block_scoped);
    } else {
        thread->polled_at = access_address(access);
        thread->seen.device = knowledge_join(thread->seen.device, from_device);
        thread->seen.block = knowledge_join(thread->seen.block, from_block);
    }
}
