#include "knowledge.h"

struct Knowledge {
    Span span;
    uint32_t horizon; ///< Nothing in the set is this new.
    uint32_t search;  ///< The last search that came by.
    Stamp found;      ///< What a search of it last found: a copy's stamp is asked for at each byte.
    Knowledge *parts[2];
};

enum { CHUNK_NODES = 1024 };

static LIST(Knowledge *) chunks;
static uint64_t node_count;
static uint32_t searches;
static LIST(Knowledge *) to_visit;

/// One large set, flattened to a time for each thread. Without it, a last block that reads what
/// every other block published would search a long chain once for each of them.
static struct {
    const Knowledge *set;
    uint32_t *before;
    uint64_t steps_since; ///< Flattening waits until searching has cost as much.
} flat;

static uint32_t horizon(const Knowledge *set)
{
    return set ? set->horizon : 0;
}

Knowledge *knowledge_add(Span span, Knowledge *a, Knowledge *b)
{
    if (node_count % CHUNK_NODES == 0)
        APPEND(chunks, allocate(CHUNK_NODES, sizeof(Knowledge)));
    Knowledge *set = &chunks.items[chunks.count - 1][node_count++ % CHUNK_NODES];
    *set = (Knowledge){.span = span, .parts = {a, b}};
    set->horizon = (uint32_t)larger(span.before, larger(horizon(a), horizon(b)));
    return set;
}

Knowledge *knowledge_join(Knowledge *a, Knowledge *b)
{
    if (!b || a == b || (a && a->parts[1] == b))
        return a;
    return a ? knowledge_add((Span){0}, a, b) : b;
}

static bool span_has_thread(const Span *span, ThreadId thread)
{
    return thread - span->first_thread < span->thread_count &&
           span->lanes & lane_bit(thread % WARP_LANES);
}

static void plan_visit(Knowledge *set, uint32_t time)
{
    if (horizon(set) > time && set->search != searches) {
        set->search = searches;
        APPEND(to_visit, set);
    }
}

static void start_search(Knowledge *set, uint32_t time)
{
    searches++;
    to_visit.count = 0;
    plan_visit(set, time);
}

static uint64_t launch_threads(void)
{
    return volume(launch.plan.grid) * block_stride();
}

static void flatten(Knowledge *set)
{
    free(flat.before);
    flat.set = set;
    flat.before = allocate(launch_threads(), sizeof *flat.before);
    flat.steps_since = 0;
    for (start_search(set, 0); to_visit.count;) {
        const Knowledge *node = to_visit.items[--to_visit.count];
        const Span *span = &node->span;
        for (uint32_t i = 0; i < span->thread_count && !span->async; i++) {
            uint32_t *before = &flat.before[span->first_thread + i - launch.first_thread];
            if (span_has_thread(span, span->first_thread + i) && *before < span->before)
                *before = span->before;
        }
        plan_visit(node->parts[0], 0);
        plan_visit(node->parts[1], 0);
    }
}

static bool search(Knowledge *set, Stamp stamp)
{
    if (flat.steps_since > node_count + launch_threads())
        flatten(set);
    for (start_search(set, stamp.time); to_visit.count; flat.steps_since++) {
        const Knowledge *node = to_visit.items[--to_visit.count];
        const Span *span = &node->span;
        if (node == flat.set && !stamp.async) {
            if (stamp.time < flat.before[stamp.thread - launch.first_thread])
                return true;
            continue;
        }
        if (span->async == stamp.async && span_has_thread(span, stamp.thread) &&
            span->since <= stamp.time && stamp.time < span->before)
            return true;
        plan_visit(node->parts[0], stamp.time);
        plan_visit(node->parts[1], stamp.time);
    }
    return false;
}

bool knowledge_holds(Knowledge *set, Stamp stamp)
{
    if (horizon(set) <= stamp.time)
        return false;
    Stamp last = set->found;
    if (last.async && stamp.async && last.thread == stamp.thread && last.time == stamp.time)
        return true;
    if (!search(set, stamp))
        return false;
    if (stamp.async)
        set->found = stamp;
    return true;
}

void knowledge_forget(void)
{
    while (chunks.count)
        free(chunks.items[--chunks.count]);
    free(flat.before);
    memset(&flat, 0, sizeof flat);
    node_count = searches = 0;
}
