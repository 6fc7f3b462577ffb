// Levels 2 and 3. The lesson lists the main limits, and tests/levels has answers that break each.
#pragma once

#include "survey.h"

#include <math.h>
#include <stdio.h>

enum { TOP_LEVEL = 3, ROW_ITEMS = 32 };

typedef struct {
    const char *what;
    double measured;
    enum { AT_LEAST = -1, AT_MOST = 1 } bound;
    double limits[2]; // for levels 2 and 3; INFINITY is none
    const char *why;
    const char *evidence; // or NULL
} Rule;

enum { EVIDENCE_BYTES = 400 };

#define MOST(count) line_with_most(survey->lines, offsetof(SimCounts, count))

static inline const char *line_with_most(const SimLine *line, size_t member)
{
    char *evidence = check_host_alloc(EVIDENCE_BYTES, 1);
    for (uint64_t most = 0; line->file; line++) {
        uint64_t count = *(const uint64_t *)((const char *)&line->counts + member);
        if (count > most)
            snprintf(evidence, EVIDENCE_BYTES,
                     "more of that comes from %s:%u than from any other line", line->file,
                     line->line);
        most = count > most ? count : most;
    }
    return evidence;
}

static inline bool holds(const Rule *rule, unsigned level)
{
    double limit = rule->limits[level - 2];
    return isinf(limit) || rule->bound * rule->measured <= rule->bound * limit;
}

static inline unsigned announce(const Rule *rules, size_t count)
{
    static const char *const names[] = {"", "correct", "single pass", "tuned"};
    for (unsigned next = 2; next <= TOP_LEVEL; next++) {
        for (const Rule *rule = rules; rule < rules + count; rule++) {
            if (holds(rule, next))
                continue;
            check_note("level %u of %d: %s", next - 1, TOP_LEVEL, names[next - 1]);
            check_note("%s: %g, where level %u (%s) %s %g", rule->what,
                       round(100 * rule->measured) / 100, next, names[next],
                       rule->bound == AT_MOST ? "allows" : "needs", rule->limits[next - 2]);
            check_note("%s", rule->evidence ? rule->evidence : "");
            check_note("why: %s", rule->why);
            return next - 1;
        }
    }
    check_note("level %d of %d: %s", TOP_LEVEL, TOP_LEVEL, names[TOP_LEVEL]);
    return TOP_LEVEL;
}

static inline void list_counts(const Rule *rules, size_t count)
{
    check_note("%-60s %9s %10s %10s", "all the counts:", "yours", "level 2", "level 3");
    for (const Rule *rule = rules; rule < rules + count; rule++) {
        if (isnan(rule->measured))
            continue;
        const char *sign = rule->bound == AT_MOST ? "<=" : ">=";
        check_note("  %-58s %9g   %s %5g   %s %5g%s", rule->what, round(100 * rule->measured) / 100,
                   sign, rule->limits[0], sign, rule->limits[1],
                   holds(rule, TOP_LEVEL) ? "" : "  missed");
    }
}

// What the answer launches for 2^28 items on an H100.
typedef struct {
    double calls, blocks_per_sm, local_bytes;
    bool has_other_kernel;
} FullLaunch;

static inline FullLaunch launch_in_full(const Job *job, const Survey *survey)
{
    SimLaunch launch = dry_run(job, FULL_ITEMS);
    SimOccupancy occupancy = sim_occupancy(&launch);
    FullLaunch full = {(double)(sim_host_counts().launches + sim_host_counts().fills),
                       fmin(occupancy.blocks, (double)launch.blocks / H100_SMS),
                       occupancy.local_bytes, launch.code != survey->reader.code};
    sim_reset((SimOptions){.quiet = true});
    return full;
}

static inline const char *explain_loads_in_flight(const Survey *survey, FullLaunch full)
{
    char *text = check_host_alloc(EVIDENCE_BYTES, 1);
    int used = snprintf(text, EVIDENCE_BYTES,
                        "that is %g blocks, times %.0f KiB per tile, over %.1f round trips; warps "
                        "wait on lines",
                        full.blocks_per_sm, survey->tile_items / 256.0,
                        (double)survey->reader.critical_path.round_trips / survey->tiles);
    for (const SimLine *line = survey->lines; line->file && used < EVIDENCE_BYTES; line++)
        if (2 * line->counts.round_trips > survey->tiles)
            used += snprintf(text + used, (size_t)(EVIDENCE_BYTES - used), " %u", line->line);
    return text;
}

// `work` scales the limits on instructions and wavefronts, for a job with more to do per item.
static inline unsigned apply_rules(const Job *job, const Survey *survey, FullLaunch full,
                                   double work)
{
    const SimCounts *counts = &survey->counts;
    SimPath path = survey->reader.critical_path;
    double items = (double)job->n, rows = items / ROW_ITEMS, bytes = items * sizeof(int32_t);
    double written = (double)(counts->written.bytes + survey->host.bytes_filled +
                              survey->host.bytes_on_device - job->result_bytes);
    double sectors = (double)(counts->read.sectors + counts->written.sectors);
    double least_sectors = (bytes + (double)job->result_bytes) / SECTOR_BYTES;
    // clang-format off
    const Rule rules[] = {
        {"passes over the input", (double)survey->first_reads * SECTOR_BYTES / bytes,
         AT_MOST, {1.05, 1.05},
         "each launch that reads the input fetches it from DRAM again", NULL},
        {"bytes written per item, besides the results", written / items,
         AT_MOST, {0.25, 0.1},
         "an array for a later kernel, or a large memset, uses bandwidth too; pass on only a few "
         "words per tile", NULL},
        {"launches and memsets", full.calls,
         AT_MOST, {4, 4},
         "each costs microseconds, and the GPU drains between them", NULL},
        {"items per tile", survey->tile_items,
         AT_LEAST, {LEAST_TILE, 7000},
         "every tile pays for a ticket and a look-back", NULL},
        {"look-backs that wait for an inclusive prefix", survey->stalls,
         AT_MOST, {0, 0},
         "publish the aggregate before looking back, and go on past tiles that have only that",
         NULL},
        {"tiles that a look-back passes per round trip to memory", survey->tiles_per_round_trip,
         AT_LEAST, {4, 12},
         "a warp can read a window of 32 states from the scratch in one load; if a state's flag "
         "and value are separate words, or need a fence, each window takes more trips", NULL},
        {"tiles that a look-back reads when the nearest is finished", survey->last_tiles_read,
         AT_MOST, {32, 32},
         "publish an inclusive prefix, and stop at the first window that has one", NULL},
        {"tile states in one cache line", survey->most_tiles_in_a_line,
         AT_MOST, {INFINITY, 2},
         "this is false sharing: a tile's store queues behind the polling of its neighbours", NULL},
        {"atomics on counters per tile", (double)survey->counter_atomics / survey->tiles,
         AT_MOST, {16, 3},
         "atomics on one address take turns, and one ticket per tile is enough", MOST(global_atomics)},
        {"cache lines prefetched per tile", (double)counts->prefetches / survey->tiles,
         AT_MOST, {100, 4},
         "what is evicted before its use is fetched twice, and the simulator has no cache to tell",
         MOST(prefetches)},
        {"sectors moved, as a multiple of the least", sectors / least_sectors,
         AT_MOST, {2, 1.14},
         "load each item once, coalesced; pack the output, and start each warp's store at a "
         "multiple of 32 bytes, so that it fills whole sectors",
         counts->read.excess_sectors > counts->written.excess_sectors ||
                 (double)counts->read.bytes > 1.1 * bytes
             ? MOST(read.sectors) : MOST(written.excess_sectors)},
        {"bytes of local memory per thread", full.local_bytes,
         AT_MOST, {32, 0},
         "spilled registers, and arrays that are indexed at run time, live in global memory", NULL},
        {"blocks per SM", full.blocks_per_sm,
         AT_LEAST, {2, 3},
         "while one block looks back, others must keep loads in flight; see the occupancy in "
         "./course profile, and launch one block per tile", NULL},
        {"KiB of loads in flight per SM",
         full.blocks_per_sm * bytes / 1024 / (double)path.round_trips,
         AT_LEAST, {16, 44},
         "a tile needs only 3 round trips: its ticket, its items and its look-back. Each fence, "
         "acquire, release or further batch of loads adds one. If you have 3, fit more bytes on an "
         "SM: ./course profile shows what limits the blocks",
         explain_loads_in_flight(survey, full)},
        {"wavefronts, shuffles and votes per 32 items",
         (double)(counts->wavefronts + counts->shuffles + counts->votes) / rows,
         AT_MOST, {24 * work, 10 * work},
         "an SM serves about one per cycle, and each bank conflict is one more wavefront",
         counts->shuffles > counts->wavefronts ? MOST(shuffles) : MOST(wavefronts)},
        {"instructions per 32 items", (double)counts->issue_slots / rows,
         AT_MOST, {80 * work, 50 * work},
         "at full bandwidth an SM has little time for each item; __popc counts as 4, and a "
         "division as 32 or 64", MOST(issue_slots)},
        {"instructions in series per 1,000 items on an SM",
         1000 * (double)path.issue_slots / items / full.blocks_per_sm,
         AT_MOST, {120 * work, 48 * work},
         "a block is as slow as its slowest warp, so share each tile's work among more warps", NULL},
        {"instructions in series in another kernel", (double)survey->other_path,
         AT_MOST, {400, 100},
         "the main kernel waits for it; clear the scratch with many threads, or a memset", NULL},
        {"nanoseconds in the longest sleep", (double)survey->longest_sleep,
         AT_MOST, {8192, 1024},
         "a tile that oversleeps delays all that come after it", NULL},
        {"main kernels that run only for long inputs", full.has_other_kernel,
         AT_MOST, {0, 0},
         "the counts are taken on a million items, so those must run the kernel that 2^28 do", NULL},
    };
    // clang-format on
    unsigned level = announce(rules, sizeof rules / sizeof *rules);
    if (job->c->is_level_alone)
        list_counts(rules, sizeof rules / sizeof *rules);
    return level;
}

static inline unsigned judge_level(const Job *job, double work)
{
    Survey survey = survey_answer(job);
    FullLaunch full = launch_in_full(job, &survey);
    if (!survey.has_teams)
        return apply_rules(job, &survey, full, work);
    check_note("level 1 of %d: correct", TOP_LEVEL);
    check_note("not judged: the higher levels, whose counts need one tile at a time in each block");
    return 1;
}
