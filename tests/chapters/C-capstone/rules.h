// What both of chapter C's checks hold an answer to: level 1.
#pragma once

#include "backend.h"
#include "buffers.h"
#include "capstone.h"
#include "check/library.h"
#include "errors.h"

// A function that has yet to be written is NULL.
#pragma weak select_scratch_bytes
#pragma weak select_greater
#pragma weak encode_scratch_bytes
#pragma weak encode_runs

// The counted cases have more tiles than run at once, and the level's has more than a window.
#define CAPSTONE_CASES                                                                             \
    .find_edge = find_edge, .counted_items = 70001, .level_items = 1000003, .shuffle_blocks = true

enum { H100_SMS = 132, FULL_ITEMS = 1 << 28, FEW_ITEMS = 200003 };

// A call of an answer, and its buffers.
typedef struct Job {
    cudaError_t (*call)(const struct Job *job);
    size_t (*scratch_bytes)(uint64_t n);
    void (*verify)(const struct Job *job); // the results of the last call
    const Case *c;
    uint64_t n;
    const int32_t *d_in;
    int32_t *d_out;
    unsigned *d_lengths;
    void *d_count, *d_scratch;
    size_t result_bytes; // of the outputs
} Job;

static inline void expect_written(bool written, const char *function)
{
    if (!written)
        check_fail("a function is missing",
                   "define it after #include \"capstone.h\", with exactly the declared parameters",
                   "there is no %s as capstone.h declares it", function);
}

// The first pattern that is tried is aligned, and so is the one that is measured.
static inline void misalign_next(const Case *c, bool is_input, size_t item_bytes)
{
    static const unsigned by_pattern[PATTERN_COUNT] = {0, 1, 2, 1, 3, 0, 2};
    static unsigned outputs;
    unsigned items = (by_pattern[c->pattern] + c->schedule) % 4;
    outputs = is_input ? 0 : outputs + 1;
    if (outputs > 0 && (items > 0 || c->schedule > 0))
        items = (unsigned)(input_bits(c->seed, outputs + c->schedule) % 4);
    check_misalign_next(items * item_bytes);
}

static inline void call_job(const Job *job)
{
    CHECK_STREAM_CALL(job->call(job));
    job->verify(job);
}

// Calls the answer on `n` items, for a look at how it works. The simulator is left as it ends.
static inline cudaError_t probe(const Job *job, uint64_t n, SimOptions options,
                                void (*observer)(const SimAccess *, void *), void *context)
{
    Job resized = *job;
    resized.n = n;
    options.seed = 1; // so that an answer has the same level for everyone
    options.ignore_races = options.quiet = true;
    sim_reset(options);
    sim_observe(observer, context);
    cudaError_t status = job->call(&resized);
    sim_observe(NULL, NULL);
    return status;
}

// Has the answer make its launches for `n` items on an H100, and runs none of them. Returns the one
// with the most threads.
static inline SimLaunch dry_run(const Job *job, uint64_t n)
{
    cudaError_t status =
        probe(job, n, (SimOptions){.resident_blocks = H100_SMS, .dry_run = true}, NULL, NULL);
    if (status != cudaSuccess || !sim_launch(0))
        check_fail("no launch for a long input, though right", "every n of the contract must work",
                   "for %llu items the status was %s\n%s", (unsigned long long)n,
                   cudaGetErrorName(status), sim_finding_count() ? sim_finding(0)->text : "");
    const SimLaunch *largest = sim_launch(0);
    for (size_t i = 1; sim_launch(i); i++)
        if (sim_launch(i)->blocks * sim_launch(i)->block_threads >
            largest->blocks * largest->block_threads)
            largest = sim_launch(i);
    return *largest;
}

static inline uint64_t blocks_for(const Job *job, uint64_t n)
{
    probe(job, n, (SimOptions){.dry_run = true}, NULL, NULL);
    uint64_t blocks = 0;
    for (size_t i = 0; sim_launch(i); i++)
        blocks += sim_launch(i)->blocks;
    return blocks;
}

// The answer's own tile size, or one more: the first length that gets more blocks than 1 does.
static inline unsigned find_tile_size(Job job)
{
    enum { LARGEST_TILE = 1 << 16 };
    if (!backend_is_simulator())
        return 0;
    job.c = &(Case){0};
    job.d_in = job.d_out = job.d_count = job.d_scratch = device_alloc("dry run", 1, 1);
    unsigned low = 1, high = LARGEST_TILE;
    for (uint64_t fewest = blocks_for(&job, 1); high - low > 1;) {
        unsigned middle = (low + high) / 2;
        *(blocks_for(&job, middle) > fewest ? &high : &low) = middle;
    }
    CUDA_CHECK(cudaFree(job.d_scratch));
    return high < LARGEST_TILE ? high : 0;
}

// The byte of a buffer that an access starts at, or SIZE_MAX if it is elsewhere.
static inline size_t offset_in(const void *d_buffer, size_t bytes, const SimAccess *access)
{
    size_t offset = (uintptr_t)access->address - (uintptr_t)d_buffer;
    return offset < bytes ? offset : SIZE_MAX;
}

static inline void check_job(const Job *job)
{
    const Case *c = job->c;
    call_job(job);
    SimHostCounts host = check_host_counts();
    if (host.allocations > 0)
        check_fail("an allocation", "the caller owns the scratch, so that it can be reused",
                   "the call allocated device memory");
    if (host.first_synchronising)
        check_fail("the host waits", "results stay on the device until the caller wants them",
                   "%s makes the host wait for the device", host.first_synchronising);
    require_on_device(job->d_in, c->n * sizeof(int32_t), job->d_out,
                      job->d_lengths ? job->result_bytes / 2 : job->result_bytes);
    require_parallel();
}

static inline const char *advise(const Case *c, const SimFinding *finding)
{
    if (finding->kind == SIM_MISALIGNED && !finding->shared)
        return "the pointers are aligned only for their items, so test an address before you use "
               "it for a vector";
    if (finding_is(finding, SIM_UNINITIALISED, "scratch"))
        return "the scratch may hold anything, so every call must clear what it relies on";
    if (finding_is(finding, SIM_OUT_OF_BOUNDS, "scratch"))
        return "the scratch has exactly as many bytes as your own function asks for";
    if (finding->kind == SIM_DEADLOCK && c->schedule > 0)
        return "blocks may start in any order, and one may wait only for those that have started";
    return NULL;
}
