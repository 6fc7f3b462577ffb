// Levels 2 and 3. The lesson lists these limits, and the walk-through has the times that set them.
#pragma once

#include "survey.h"

#include <math.h>

enum { TOP_LEVEL = 3, ROW_ITEMS = 32 };

typedef struct {
    const char *what;
    double measured;
    enum { AT_LEAST = -1, AT_MOST = 1 } bound;
    double limits[2]; // for levels 2 and 3; INFINITY is none
    const char *why;
    const SimLine *line; // the one with the most of it, or NULL
} Rule;

#define MOST(count) line_with_most(survey->lines, offsetof(SimCounts, count))

static inline const SimLine *line_with_most(const SimLine *line, size_t member)
{
    const SimLine *busiest = NULL;
    for (uint64_t most = 0; line->file; line++) {
        uint64_t count = *(const uint64_t *)((const char *)&line->counts + member);
        busiest = count > most ? line : busiest;
        most = count > most ? count : most;
    }
    return busiest;
}

static inline unsigned announce(const Rule *rules, size_t count)
{
    static const char *const names[] = {"", "correct", "single pass", "tuned"};

    for (unsigned level = 1; level < TOP_LEVEL; level++) {
        for (const Rule *rule = rules; rule < rules + count; rule++) {
            double limit = rule->limits[level - 1];
            if (isinf(limit) || rule->bound * rule->measured <= rule->bound * limit)
                continue;
            check_note("level %u of %d: %s", level, TOP_LEVEL, names[level]);
            check_note("%s: %g, where level %u (%s) %s %g", rule->what,
                       round(100 * rule->measured) / 100, level + 1, names[level + 1],
                       rule->bound == AT_MOST ? "allows" : "needs", limit);
            if (rule->line)
                check_note("the line with the most is %s:%u", rule->line->file, rule->line->line);
            check_note("why: %s", rule->why);
            return level;
        }
    }
    check_note("level %d of %d: %s", TOP_LEVEL, TOP_LEVEL, names[TOP_LEVEL]);
    return TOP_LEVEL;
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
        {"other bytes written per item", written / items,
         AT_MOST, {0.25, 0.1},
         "flags, copies and large memsets use bandwidth too", NULL},
        {"launches and memsets", full.calls,
         AT_MOST, {4, 4},
         "each costs microseconds, and the GPU drains between them", NULL},
        {"items per tile", items / survey->tiles,
         AT_LEAST, {LEAST_TILE, 7000},
         "every tile pays for a ticket and a look-back", NULL},
        {"look-backs that wait for an inclusive prefix", survey->stalls,
         AT_MOST, {0, 0},
         "publish the aggregate before looking back, and go on past tiles that have only that",
         NULL},
        {"tiles that a look-back passes per round trip to memory", survey->tiles_per_round_trip,
         AT_LEAST, {4, 12},
         "with one word per state, a warp reads a window of 32 from the scratch in one load", NULL},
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
         AT_MOST, {2, 1.12},
         "load each item once, coalesce, and pack the output so that stores fill whole sectors",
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
         "each round trip to memory must fetch many bytes: start all of a tile's loads before "
         "using any, and fit more or larger tiles on an SM", MOST(round_trips)},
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
    return announce(rules, sizeof rules / sizeof *rules);
}

static inline unsigned judge_level(const Job *job, double work)
{
    Survey survey = survey_answer(job);
    return apply_rules(job, &survey, launch_in_full(job, &survey), work);
}
