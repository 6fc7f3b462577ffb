// Puts a race into words: who the two parties are, and what would order them.
#include "finding.h"
#include "knowledge.h"
#include "observe.h"
#include "race.h"
#include "timeline.h"

/// What lies between two accesses, and what bridges it.
typedef struct {
    const char *parties, *fix;
} Distance;

static bool in_one_block(Stamp a, Stamp b)
{
    return (a.thread - launch.first_thread) / block_stride() ==
           (b.thread - launch.first_thread) / block_stride();
}

static Distance between_threads(Stamp a, Stamp b)
{
    if (a.async || b.async)
        return (Distance){"a thread and an asynchronous copy",
                          "wait for the copy before using its bytes, and start it only after "
                          "every thread is done with them"};
    if (a.thread / WARP_LANES == b.thread / WARP_LANES)
        return (Distance){"lanes of one warp",
                          "lanes need not run in lockstep: put __syncwarp() or __syncthreads() "
                          "between the two, give each its own address, or make both atomic"};
    if (in_one_block(a, b))
        return (Distance){"warps of one block", "put __syncthreads() between the two, give each "
                                                "its own address, or make both atomic"};
    return (Distance){"two blocks",
                      "make both atomic, move one to a later kernel, or order them with a flag "
                      "that is written with release and read with acquire"};
}

/// If the later access's block has seen a flag from the earlier one's, which fence is missing.
static const char *missing_fence(const Access *access, Stamp earlier)
{
    const Block *block = access->warp->block;
    const char *fix = NULL;
    for (unsigned i = 0; i < volume(launch.plan.block) && !earlier.async; i++) {
        const Thread *thread = &block->warps[i / WARP_LANES].threads[i % WARP_LANES];
        bool is_own = block->first_thread + i == access_thread(access);
        if (!is_own && in_one_block(earlier, (Stamp){.thread = block->first_thread}))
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

static Distance within_launch(const Race *race)
{
    Distance distance = between_threads(race->earlier.stamp, race->later.stamp);
    switch (race->cause) {
    case RACE_NARROW_SCOPE:
        return (Distance){distance.parties, "one is atomic only within its own block: give both "
                                            "device scope, as in atomicAdd without _block"};
    case RACE_MIXED_SIZES:
        return (Distance){"accesses of different sizes",
                          "atomic and volatile accesses are atomic only towards those of the same "
                          "size: use one size for this word, or order the two"};
    case RACE_READ_ONLY_LOAD:
        return (Distance){"a write and a read-only load, whose cache does not see it",
                          "use an ordinary load for data that the kernel writes: no __ldg, and no "
                          "const __restrict__ pointer"};
    case RACE_NO_PROXY_FENCE:
        return (Distance){"a write and a bulk copy, with no proxy fence",
                          "the TMA sees ordinary writes only after a proxy fence: let each writer "
                          "run fence.proxy.async after its writes, and before the barrier"};
    case RACE_UNORDERED:
        break;
    }
    const char *fence = missing_fence(race->access, race->earlier.stamp);
    return (Distance){distance.parties, fence ? fence : distance.fix};
}

static Distance between_operations(const Race *race, const Operation *earlier,
                                   const Operation *later)
{
    if (!later && race->region->pooled)
        return (Distance){"the host and a stream",
                          "cudaFree waits for nothing if the memory is from cudaMallocAsync: free "
                          "it with cudaFreeAsync on the stream that uses it, or synchronize first"};
    if (!later)
        return (Distance){"the host and work that it has not waited for",
                          "call cudaStreamSynchronize, cudaEventSynchronize or "
                          "cudaDeviceSynchronize before the host uses this memory"};
    if (earlier->kind == OPERATION_STAGED)
        return (Distance){"a copy from pageable memory and a stream that does not wait for it",
                          "cudaMemcpy may return before the bytes have arrived: use "
                          "cudaMemcpyAsync on the stream that needs them, or synchronize after it"};
    if (earlier->kind == OPERATION_POOLED || later->kind == OPERATION_POOLED)
        return (Distance){"two streams",
                          "pool memory exists from cudaMallocAsync to cudaFreeAsync in stream "
                          "order: use it on that stream, or order the streams with an event"};
    return (Distance){"two streams", "put both on one stream, or have one wait for the other with "
                                     "cudaEventRecord and cudaStreamWaitEvent"};
}

static const Site *call_of(const Operation *operation)
{
    HostTrace trace = operation->trace;
    trace.kernel = operation->block_stride ? operation->name : NULL;
    return host_site(&trace);
}

static const Site *site_of(const Race *race, Stamp stamp)
{
    if (!stamp.thread)
        return host_site(race->host);
    const Operation *operation = timeline_operation(stamp.thread);
    return operation->block_stride ? site_by_id(stamp.site) : call_of(operation);
}

static Phrase name_party(const Race *race, Party party, bool with_stream)
{
    Phrase what = phrase("%s at %s", party.verb, name_site(site_of(race, party.stamp)).text);
    if (!party.stamp.thread)
        return phrase("%s by the host", what.text);
    const Operation *operation = timeline_operation(party.stamp.thread);
    unsigned thread = party.stamp.thread - operation->first_thread,
             stride = operation->block_stride;
    Phrase who = stride ? phrase("%sblock %u, warp %u, lane %u of %s",
                                 party.stamp.async ? "a copy from " : "", thread / stride,
                                 thread % stride / WARP_LANES, thread % WARP_LANES, operation->name)
                        : phrase("%s", operation->name);
    size_t stream = operation->stream->number;
    if (with_stream && stride)
        who = phrase("%s, launched at %s", who.text, name_site(call_of(operation)).text);
    if (with_stream)
        who = stream ? phrase("%s, on stream %zu", who.text, stream)
                     : phrase("%s, on the default stream", who.text);
    return phrase("%s by %s", what.text, who.text);
}

void race_report(const Race *race)
{
    const Site *site = site_of(race, race->later.stamp),
               *other = site_of(race, race->earlier.stamp);
    if (finding_repeats(SIM_RACE, site, other))
        return;
    follow_racer(race, race->earlier);
    follow_racer(race, race->later);
    const Operation *earlier = timeline_operation(race->earlier.stamp.thread);
    const Operation *later = race->host ? NULL : timeline_operation(race->later.stamp.thread);
    bool across = earlier != later, blames_earlier = later && earlier->kind == OPERATION_STAGED;
    Distance distance = across ? between_operations(race, earlier, later) : within_launch(race);
    Phrase place = name_place(race->region, race->region->base + race->offset, race->size);
    finding_report(&(Report){
        .kind = SIM_RACE,
        .site = blames_earlier ? other : site,
        .other = blames_earlier ? site : other,
        .what = phrase("between %s, on %s", distance.parties, place.text),
        .details = {name_party(race, race->earlier, across), name_party(race, race->later, across)},
        .fix = distance.fix,
        .region = race->region,
    });
}
