// What the levels are judged by: three calls of an answer on the simulator.
#pragma once

#include "probe.h"

#include <math.h>
#include <string.h>

enum {
    SECTOR_BYTES = 32,
    LINE_BYTES = 128,
    WORD_BYTES = 4,
    LEAST_TILE = 4000,
    BEYOND_A_WINDOW = 40
};

typedef struct {
    // Of a call with one block resident, so that none waits for another.
    SimCounts counts;
    SimHostCounts host;
    SimLaunch reader;         // the last launch to read the input, without its lines
    SimLine *lines;           // of all launches, and then one with no file
    uint64_t other_path;      // the longest critical path of a block of another launch
    uint64_t first_reads;     // of a sector of the input, by each launch
    uint64_t counter_atomics; // those that are not on tile states
    unsigned tiles, tile_items, last_tiles_read, most_tiles_in_a_line;
    bool has_teams; // a block works on several tiles at once, so they cannot be told apart
    // Of a call in which no inclusive prefix arrives, or NAN if that does not show them.
    double stalls, tiles_per_round_trip;
    // Of a call in which blocks wait for each other.
    uint64_t longest_sleep;
} Survey;

// Follows the tiles of one call, without knowing how the answer lays out its states. A tile begins
// when the scratch is used after the input. The first tile to use a word is taken to own it.
typedef struct {
    const Job *job;
    size_t scratch_bytes;
    unsigned *owner_of_word;  // from 1, or COUNTER
    bool *is_polled;          // for each word: another tile has read it
    unsigned *reader_of_tile; // the latest other tile to read its state
    size_t *launch_of_sector; // of the input: the latest to read it, from 1
    size_t launch;            // likewise
    uint64_t block, first_reads;
    bool has_read_input, owns_words;
    unsigned tile, tiles_read, state_atomics;
    SimAccess prefix; // the latest that a tile published
    bool has_teams, loses_prefixes;
    struct {
        void *memory;
        size_t bytes;
        char before[16];
    } lost_write;
} Follower;

static const unsigned COUNTER = ~0U;

static inline void follow_input(Follower *f, const SimAccess *access, size_t offset)
{
    f->launch = access->launch + 1;
    f->block = access->block;
    f->has_read_input = true;
    for (size_t i = offset / SECTOR_BYTES; i <= (offset + access->bytes - 1) / SECTOR_BYTES; i++) {
        f->first_reads += f->launch_of_sector[i] != f->launch;
        f->launch_of_sector[i] = f->launch;
    }
}

static inline void follow_state(Follower *f, const SimAccess *access, unsigned *owner)
{
    if (f->has_read_input) {
        f->has_read_input = false;
        f->tile += f->owns_words;
        f->owns_words = false;
        f->tiles_read = 0;
    }
    f->state_atomics += access->kind == SIM_ATOMIC;
    *owner = *owner ? *owner : f->tile;
    f->owns_words |= *owner == f->tile;
    f->is_polled[owner - f->owner_of_word] |= *owner != f->tile;
    if (*owner != f->tile && f->reader_of_tile[*owner] != f->tile) {
        f->reader_of_tile[*owner] = f->tile;
        f->tiles_read++;
    }
    if (f->tiles_read > 0 && access->kind != SIM_LOAD && *owner == f->tile) {
        f->has_teams |= f->prefix.bytes && f->prefix.block == access->block &&
                        f->prefix.thread / 32 != access->thread / 32;
        f->prefix = *access;
    }
    // What a tile writes after it has looked back is undone before anything can read it.
    if (f->loses_prefixes && f->tiles_read > 0 && access->kind != SIM_LOAD &&
        access->bytes <= sizeof f->lost_write.before) {
        f->lost_write.memory = access->memory;
        memcpy(f->lost_write.before, access->memory, f->lost_write.bytes = access->bytes);
    }
}

static inline void follow(const SimAccess *access, void *follower)
{
    Follower *f = follower;
    if (f->lost_write.memory)
        memcpy(f->lost_write.memory, f->lost_write.before, f->lost_write.bytes);
    f->lost_write.memory = NULL;

    size_t offset = offset_in(f->job->d_in, f->job->n * sizeof(int32_t), access);
    if (offset != SIZE_MAX)
        follow_input(f, access, offset);
    offset = offset_in(f->job->d_scratch, f->scratch_bytes, access);
    if (offset == SIZE_MAX)
        return;
    unsigned *owner = &f->owner_of_word[offset / WORD_BYTES];
    bool block_has_read = f->launch == access->launch + 1 && f->block == access->block;
    bool is_far_back = *owner && *owner + BEYOND_A_WINDOW < f->tile && !f->loses_prefixes;
    if (access->kind == SIM_ATOMIC && (!block_has_read || is_far_back))
        *owner = COUNTER;
    if (block_has_read && *owner != COUNTER)
        follow_state(f, access, owner);
}

// After an `earlier` call, which has found the counters, this one loses its inclusive prefixes.
static inline Follower follow_call(const Job *job, const Follower *earlier, cudaError_t *status)
{
    size_t bytes = job->scratch_bytes(job->n), words = bytes / WORD_BYTES + 1;
    Follower follower = {
        job,
        bytes,
        check_host_alloc(words, sizeof(unsigned)),
        check_host_alloc(words, sizeof(bool)),
        check_host_alloc(words + 2, sizeof(unsigned)),
        check_host_alloc(job->n * sizeof(int32_t) / SECTOR_BYTES + 1, sizeof(size_t)),
        .tile = 1,
        .loses_prefixes = earlier};
    for (size_t i = 0; earlier && i < words; i++)
        follower.owner_of_word[i] = earlier->owner_of_word[i] == COUNTER ? COUNTER : 0;
    *status = probe(job, job->n, (SimOptions){.resident_blocks = 1}, follow, &follower);
    return follower;
}

static inline unsigned most_tiles_in_a_line(const Follower *f)
{
    unsigned most = 0, in_line = 0, previous = 0;
    for (size_t i = 0; i < f->scratch_bytes / WORD_BYTES; i++) {
        if (i % (LINE_BYTES / WORD_BYTES) == 0)
            in_line = previous = 0;
        if (f->is_polled[i] && f->owner_of_word[i] != previous) {
            previous = f->owner_of_word[i];
            most += ++in_line > most;
        }
    }
    return most;
}

static inline void keep_launches(Survey *survey, size_t reader)
{
    size_t count = 0;
    for (size_t i = 0; sim_launch(i); i++)
        count += sim_launch(i)->line_count;
    SimLine *next = survey->lines = check_host_alloc(count + 1, sizeof *next);
    for (size_t i = 0; sim_launch(i); i++) {
        const SimLaunch *launch = sim_launch(i);
        memcpy(next, launch->lines, launch->line_count * sizeof *next);
        next += launch->line_count;
        uint64_t path = launch->critical_path.issue_slots / launch->blocks;
        if (i == reader)
            survey->reader = *launch;
        else if (path > survey->other_path)
            survey->other_path = path;
    }
}

// A decoupled look-back can do without its predecessors' inclusive prefixes, by adding up their
// aggregates all the way back to tile 0. How long that takes shows how wide its window is.
static inline void survey_without_prefixes(const Follower *earlier, Survey *survey)
{
    cudaError_t status;
    Follower follower = follow_call(earlier->job, earlier, &status);
    survey->stalls = status != cudaSuccess || sim_finding_count() > 0;
    if (survey->stalls)
        return;
    double tiles = survey->tiles;
    double more_trips = (double)sim_launch(follower.launch - 1)->critical_path.round_trips -
                        (double)survey->reader.critical_path.round_trips;
    survey->tiles_per_round_trip = survey->last_tiles_read > 1 || more_trips > 0
                                       ? tiles * (tiles - 1) / 2 / (tiles + fmax(more_trips, 0))
                                       : 0;
}

// With few blocks resident, a look-back always ends in its first window.
static inline void check_crowded(const Job *job)
{
    is_crowded = true;
    check_poison(job->d_out);
    if (job->d_lengths)
        check_poison(job->d_lengths);
    SimOptions options = {.resident_blocks = 2 * BEYOND_A_WINDOW, .results_only = true};
    check_end_on_stream(probe(job, job->n, options, NULL, NULL));
    job->verify(job);
    is_crowded = false;
}

static inline Survey survey_answer(const Job *job)
{
    cudaError_t status;
    sim_reset((SimOptions){.quiet = true});
    check_poison(job->d_out);
    Follower follower = follow_call(job, NULL, &status);
    check_end_on_stream(status);
    job->verify(job);
    Survey survey = {sim_counts(),
                     check_host_counts(),
                     .first_reads = follower.first_reads,
                     .tiles = follower.tile,
                     .has_teams = follower.has_teams,
                     .stalls = NAN,
                     .tiles_per_round_trip = NAN,
                     .last_tiles_read = follower.tiles_read,
                     .counter_atomics = sim_counts().global_atomics - follower.state_atomics,
                     .most_tiles_in_a_line = most_tiles_in_a_line(&follower)};
    keep_launches(&survey, follower.launch - 1);

    survey.tile_items = (unsigned)job->n / (survey.tiles > 1 ? survey.tiles - 1 : 1); // whole ones
    if (survey.tile_items >= LEAST_TILE) // the time grows with the square of their number
        survey_without_prefixes(&follower, &survey);
    if (survey.stalls != 1) // so many would wait in a chain for too long
        check_crowded(job);
    probe(job, FEW_ITEMS, (SimOptions){.resident_blocks = 16}, NULL, NULL);
    survey.longest_sleep = sim_counts().longest_sleep;
    sim_reset((SimOptions){.quiet = true});
    return survey;
}
