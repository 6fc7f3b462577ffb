#include "observe.h"

#include "timeline.h"

void (*follower)(const SimEvent *event);
static void (*observer)(const SimAccess *access, void *context);
static void *observer_context;

static SimAccess by_thread(uint64_t block, unsigned thread, const Site *site)
{
    return (SimAccess){.launch = launch.number, block, thread, site->file, site->line};
}

static SimAccess describe(const Access *access, const void *value)
{
    const Warp *warp = access->warp;
    SimAccess seen = by_thread(warp->block->index, warp->index * WARP_LANES + access->lane,
                               access->instruction->site);
    seen.kind = access->kind;
    seen.address = as_pointer(access_address(access));
    seen.bytes = access->size;
    seen.value = value;
    seen.memory = access_bytes(access);
    return seen;
}

static SimMemory memory_of(const Region *region)
{
    bool shared = region->kind == REGION_SHARED;
    return (SimMemory){as_pointer(region->base),
                       region->size,
                       region->name,
                       shared,
                       region->bytes,
                       region->states};
}

void observe(const Access *access, const void *value)
{
    if (!observer || access->region->kind >= REGION_SHARED)
        return;
    SimAccess seen = describe(access, value);
    observer(&seen, observer_context);
}

void follow_access(const Access *access, const void *value)
{
    if (follower && access->region->kind <= REGION_SHARED)
        follower(&(SimEvent){name_access_kind(access->kind), launch.instructions,
                             describe(access, value), memory_of(access->region), 0, 0});
}

void follow_lanes(const Warp *warp, const Instruction *in, LaneMask lanes, const uint64_t *result)
{
    FOR_EACH_LANE (lane, follower ? lanes : 0) {
        SimAccess access = by_thread(warp->block->index, warp->index * WARP_LANES + lane, in->site);
        access.value = result;
        const Thread *thread = &warp->threads[lane];
        follower(&(SimEvent){in->opcode->name, launch.instructions, access,
                             .offer = thread->offer & in->type.mask, thread->source_lane});
    }
}

void follow_racer(const Race *race, Party party)
{
    Stamp stamp = party.stamp;
    const Operation *operation = follower && stamp.thread ? timeline_operation(stamp.thread) : NULL;
    if (!operation || !operation->block_stride)
        return;
    unsigned thread = stamp.thread - operation->first_thread, stride = operation->block_stride;
    SimAccess access =
        by_thread(thread / stride, thread % stride, instruction_by_id(stamp.instruction)->site);
    access.address = as_pointer(race->region->base + race->offset);
    access.kind = strstr(party.verb, "read") ? SIM_LOAD : SIM_STORE;
    follower(&(SimEvent){"race", launch.instructions, access, memory_of(race->region), 0, 0});
}

void sim_observe(void (*new_observer)(const SimAccess *access, void *context), void *context)
{
    observer = new_observer;
    observer_context = context;
}

void sim_follow(void (*new_follower)(const SimEvent *event))
{
    follower = new_follower;
}

SimMemory sim_memory(const void *pointer)
{
    const Region *region = region_holding(pointer);
    return region ? memory_of(region) : (SimMemory){0};
}
