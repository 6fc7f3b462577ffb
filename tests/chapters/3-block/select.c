#include "blocks.h"
#include "rules.h"

enum { MIN_BLOCK_THREADS = 64 };

/// The block size of the kernel that took the atomics, or 0. A GPU does not tell.
static unsigned block_threads(void)
{
    unsigned threads = 0;
    uint64_t most_atomics = 0;
    for (size_t i = 0; i < check_host_counts().launches; i++) {
        if (sim_launch(i)->counts.global_atomics > most_atomics) {
            most_atomics = sim_launch(i)->counts.global_atomics;
            threads = sim_launch(i)->block_threads;
        }
    }
    return threads;
}

/// For a case in which no kept value repeats, so that each can be followed to its output index.
static void expect_tiles_in_order(const Case *c, const int32_t *out, unsigned tile)
{
    int32_t largest = c->threshold;
    for (unsigned i = 0; i < c->kept; i++)
        largest = out[i] > largest ? out[i] : largest;
    unsigned *places = check_host_alloc((size_t)(largest - c->threshold) + 1, sizeof *places);
    for (unsigned i = 0; i < c->kept; i++)
        places[out[i] - c->threshold] = i;

    unsigned previous = c->n; // the last kept item so far
    for (unsigned i = 0; i < c->n; i++) {
        if (c->items[i] <= c->threshold)
            continue;
        if (previous < i && previous / tile == i / tile) {
            unsigned earlier = places[c->items[previous] - c->threshold];
            unsigned place = places[c->items[i] - c->threshold];
            if (place != earlier + 1)
                check_fail(
                    "wrong order within a tile",
                    "one scan of the whole block must rank its items, and one atomic reserve space "
                    "for all of them",
                    "in[%u] went to out[%u], so in[%u] belongs in out[%u], but is in out[%u]",
                    previous, earlier, i, earlier + 1, place);
        }
        previous = i;
    }
}

static void run(const Case *c)
{
    SelectCall call = check_select(c, &(Select){.order = ANY_ORDER, .run = select_by_block});

    uint64_t atomics = check_counts().global_atomics;
    unsigned threads = block_threads();
    // In the other cases values repeat, or check_select has called again with another threshold.
    if (c->n > WARP_SIZE && c->pattern < PATTERN_RANDOM)
        expect_tiles_in_order(c, check_result(call.d_out), threads ? threads : WARP_SIZE);

    require_at_least("global atomics", atomics, c->kept > 0,
                     "this exercise is about reserving output space for a block with atomicAdd");
    require_bank_passes(1);
    if (threads == 0)
        return;
    require_at_least("threads per block", threads, MIN_BLOCK_THREADS,
                     "a block of one warp takes as many atomics as chapter 2 did");
    // One to spare, for a reset by atomicExch.
    require_at_most("global atomics", atomics, (c->n + threads - 1) / threads + 1,
                    "one thread adds the whole block's count, and the others take no atomic");
}

static const char *advise(const Case *c, const SimFinding *finding)
{
    (void)c;
    if (finding->kind == SIM_UNINITIALISED && finding->shared && !finding->has_fix)
        return "a word of shared memory needs one writer, which must not have returned early, and "
               "then a barrier before any thread reads it";
    if (finding_is(finding, SIM_RACE, "out") || finding_is(finding, SIM_OUT_OF_BOUNDS, "out"))
        return "one thread adds the block's count to the counter, and each kept item goes to what "
               "that returned plus its own rank. Other warps can get that result only through "
               "shared memory, since a shuffle stays within its warp";
    return advice_on_block_finding(finding);
}

const Check check = {.run = run, .traced_items = 1800, .advise = advise};
