#include "measure.h"

#include "backend.h"
#include "buffers.h"
#include "cells.h"
#include "inputs.h"
#include "timing.h"

#include <compact/compact.h>
#include <inttypes.h>
#include <math.h>
#include <stdlib.h>
#include <unistd.h>

enum { SEED = 1, POISON = 0xa5, THRUST_EXTRA_BYTES = 1 << 20, EVICTED_BYTES = 1 << 28 };

// The `op` column is one of each.
static const char *const OP_NAMES[] = {
    "select", "field", "partition", "count", "flagged",  "flagged-odd", "masked", "columns",
    "table",  "rows",  "indices",   "graph", "indirect", "split",       "unique", "runs"};
static const char *const CACHE_SUFFIXES[] = {"", "-cold", "-warm"};

// The inputs and the buffers that all cells share. Each cell takes their start.
typedef struct {
    size_t bytes;
    FILE *csv;      // NULL if nothing is timed.
    void *d_int32s; // The chapters' input, and after it the flags.
    void *d_bits;   // Random bits, for keys of other sizes.
    void *d_out;
    void *d_expected;
    void *d_evictor; // Several times the L2 cache. Only timing needs it.
    uint64_t *d_count;
    CompactWorkspace work;
} Bench;

static void require_ok(CompactStatus status)
{
    if (status != COMPACT_OK)
        die("libcompact: %s", compact_status_message(status));
}

static Bench bench_create(size_t bytes, FILE *csv)
{
    Bench bench = {.bytes = bytes, .csv = csv};
    bench.d_int32s = device_alloc("items and flags", bytes + bytes / sizeof(int32_t), 1);
    bench.d_out = device_alloc("out", bytes, 1);
    bench.d_expected = device_alloc("expected", bytes, 1);
    if (csv) {
        bench.d_evictor = device_alloc("evictor", EVICTED_BYTES, 1);
        CUDA_CHECK(cudaMemset(bench.d_evictor, 1, EVICTED_BYTES));
    }
    bench.d_count = device_alloc("count and length", 2, sizeof(uint64_t));
    bench.work.scratch_bytes = compact_scratch_bytes(bytes, 1);
    bench.work.scratch = device_alloc("scratch", bench.work.scratch_bytes, 1);
    require_ok(compact_init(bench.work));

    void *input = host_alloc(bytes, 1);
    input_random(input, bytes / sizeof(int32_t), SEED, 0);
    CUDA_CHECK(cudaMemcpy(bench.d_int32s, input, bytes, cudaMemcpyHostToDevice));
    for (size_t i = 0; i < bytes / sizeof(uint64_t); i++)
        ((uint64_t *)input)[i] = input_bits(SEED, i);
    bench.d_bits = device_upload("bits", input, bytes, 1);
    free(input);
    return bench;
}

static CompactTest test_of(const Job *job)
{
    static const CompactType TYPES[] = {
        [1] = COMPACT_UINT8, [2] = COMPACT_UINT16, [4] = COMPACT_INT32, [8] = COMPACT_UINT64};
    size_t bytes = key_bytes(job->cell);
    return (CompactTest){TYPES[bytes], job->cell.item_bytes - bytes, COMPACT_GREATER,
                         .value = compact_uint(job->threshold)};
}

static CompactStatus select_columns(CompactWorkspace work, const Job *job)
{
    uint64_t rows = job->cell.items;
    size_t count = job->cell.item_bytes / sizeof(int32_t);
    CompactColumn columns[MAX_COLUMNS];
    for (size_t i = 0; i < count; i++)
        columns[i] = (CompactColumn){(const int32_t *)job->d_in + i * rows,
                                     (int32_t *)job->d_out + i * rows, sizeof(int32_t)};
    return compact_select_columns(work, (CompactTable){columns, count, rows, NULL},
                                  (CompactFilter){COMPACT_BY_FLAGS, .flags = job->d_flags}, rows,
                                  job->d_count);
}

static CompactStatus call_libcompact(const Job *job)
{
    CompactWorkspace work = {job->d_scratch, job->scratch_bytes, job->stream};
    CompactInput in = {job->d_in, job->cell.items, job->cell.item_bytes};
    CompactOutput out = {job->d_out, job->cell.items, job->d_count};
    void *d_second = (char *)job->d_out + in.length * in.item_bytes;
    CompactRuns runs = {COMPACT_INT32, 0, job->cell.op == OP_RUNS ? d_second : NULL, 4};
    switch (job->cell.op) {
    case OP_SPLIT:
        return compact_partition_copy(work, in, (CompactFilter){.test = test_of(job)}, out,
                                      (CompactRest){d_second, in.length});
    case OP_UNIQUE:
    case OP_RUNS:
        return compact_unique(work, in, runs, out);
    case OP_PARTITION:
        return compact_partition(work, in, test_of(job), out);
    case OP_COUNT:
        return compact_count(work, in, test_of(job), job->d_count);
    case OP_FLAGGED:
    case OP_FLAGGED_ODD:
    case OP_ROWS:
        return compact_select_flagged(work, in, job->d_flags, out);
    case OP_MASKED:
        return compact_select_masked(work, in, (CompactMask){.bits = job->d_flags}, out);
    case OP_COLUMNS:
    case OP_TABLE:
        return select_columns(work, job);
    case OP_INDICES:
        out.capacity /= 2;
        return compact_indices(work, in, test_of(job), out);
    case OP_INDIRECT:
        in.length = out.capacity = job->bound;
        return compact_select_indirect(work, in, job->d_length,
                                       (CompactFilter){.test = test_of(job)}, out);
    default:
        return compact_select(work, in, test_of(job), out);
    }
}

static void run_libcompact(Job *job)
{
    require_ok(call_libcompact(job));
}

// libcompact's job.
static Job job_for(const Bench *bench, Cell cell)
{
    Job job = {
        .cell = cell,
        .d_flags = (uint8_t *)bench->d_int32s + bench->bytes + (cell.op == OP_FLAGGED_ODD),
        .bound =
            bench->bytes / sizeof(int32_t) < MAX_BOUND ? bench->bytes / sizeof(int32_t) : MAX_BOUND,
        .d_length = bench->d_count + 1,
        .d_out = bench->d_out,
        .d_count = bench->d_count,
        .d_scratch = bench->work.scratch,
        .scratch_bytes = bench->work.scratch_bytes,
    };
    CUDA_CHECK(cudaMemcpy(job.d_length, &cell.items, sizeof cell.items, cudaMemcpyHostToDevice));
    bool int32_key = key_bytes(cell) == sizeof(int32_t);
    double keys = int32_key ? 1e9 : ldexp(1, 8 * (int)key_bytes(cell)); // 1e9: see input_random.
    job.d_in = int32_key ? bench->d_int32s : bench->d_bits;
    job.threshold = (uint64_t)round(keys * (100 - cell.keep_percent) / 100) - 1;
    return job;
}

typedef void Implementation(Job *job);

// For a cell that times a graph, makes the job replay one.
static void capture(Implementation *run, Job *job)
{
    cudaGraph_t graph = NULL;
    CUDA_CHECK(cudaStreamCreate(&job->stream));
    CUDA_CHECK(cudaStreamBeginCapture(job->stream, cudaStreamCaptureModeGlobal));
    run(job);
    CUDA_CHECK(cudaStreamEndCapture(job->stream, &graph));
    CUDA_CHECK(cudaGraphInstantiate(&job->replay, graph, 0));
    CUDA_CHECK(cudaGraphDestroy(graph));
    CUDA_CHECK(cudaStreamDestroy(job->stream));
    job->stream = NULL;
}

static void queue(Implementation *run, Job *job)
{
    if (job->replay)
        CUDA_CHECK(cudaGraphLaunch(job->replay, NULL));
    else
        run(job);
}

// Runs a job once, on poisoned outputs, and returns its count.
static uint64_t run_once(Implementation *run, Job job)
{
    CUDA_CHECK(cudaMemset(job.d_out, POISON, output_bytes(job.cell)));
    CUDA_CHECK(cudaMemset(job.d_count, POISON, sizeof *job.d_count));
    job.kept = UINT64_MAX;
    queue(run, &job);
    if (run != run_thrust)
        CUDA_CHECK(cudaMemcpy(&job.kept, job.d_count, sizeof job.kept, cudaMemcpyDeviceToHost));
    return job.kept;
}

static Timing time_job(const Bench *bench, Implementation *run, Job job)
{
    Timer timer = job.cell.cache == CACHE_DIRTY ? gpu_timer(NULL) : prepared_timer();
    while (timer_next(&timer)) {
        if (job.cell.cache != CACHE_DIRTY) {
            // The read also keeps the GPU busy while the host queues the timed run.
            read_through(bench->d_evictor, EVICTED_BYTES);
            if (job.cell.cache == CACHE_WARM)
                queue(run, &job);
            timer_start(&timer);
        }
        queue(run, &job);
    }
    return timer.timing;
}

// Compares a result with CUB's, which is `job.kept` and `d_expected`, and then times the work.
static void measure(const Bench *bench, const char *impl, Implementation *run, Job job)
{
    Cell cell = job.cell;
    if (cell.op == OP_GRAPH)
        capture(run, &job);
    if (run == run_limit)
        queue(run, &job);
    else if (run_once(run, job) != job.kept ||
             !same_on_device(job.d_out, bench->d_expected, output_bytes(cell)))
        die("%s and CUB disagree: %s, %" PRIu64 " items of %zu bytes, %u%% kept", impl,
            OP_NAMES[cell.op], cell.items, cell.item_bytes, cell.keep_percent);
    if (bench->csv) {
        Timing timing = time_job(bench, run, job);
        fprintf(bench->csv, "%s%s,%zu,%" PRIu64 ",%u,%s,%.1f,%.1f,%.1f,%s\n", OP_NAMES[cell.op],
                CACHE_SUFFIXES[cell.cache], cell.item_bytes, cell.items, cell.keep_percent, impl,
                timing.median_us, timing.min_us, timing.max_us, backend_name());
    }
    if (job.replay)
        CUDA_CHECK(cudaGraphExecDestroy(job.replay));
}

// Rising numbers. Each item starts a run with the cell's probability.
static int32_t *upload_runs(Cell cell)
{
    int32_t *runs = host_alloc(cell.items, sizeof *runs);
    for (uint64_t i = 0, run = 0; i < cell.items; i++)
        runs[i] = (int32_t)(run += input_bits(SEED, i) % 100 < cell.keep_percent);
    int32_t *d_runs = device_upload("runs", runs, cell.items, sizeof *runs);
    free(runs);
    return d_runs;
}

static void measure_cell(const Bench *bench, Cell cell)
{
    Job ours = job_for(bench, cell);
    if (has_flags(cell))
        write_flags(&ours);
    int32_t *d_runs = cell.op >= OP_UNIQUE ? upload_runs(cell) : NULL;
    ours.d_in = d_runs ? d_runs : ours.d_in;

    Job vendor = ours;
    vendor.scratch_bytes = cub_scratch_bytes(vendor) + THRUST_EXTRA_BYTES;
    vendor.d_scratch = device_alloc("vendor's scratch", vendor.scratch_bytes, 1);
    Job reference = vendor;
    reference.d_out = bench->d_expected;
    ours.kept = vendor.kept = run_once(run_cub, reference);

    bool on_ladder = cell.op == OP_SELECT && cell.cache == CACHE_DIRTY &&
                     cell.item_bytes == sizeof(int32_t) &&
                     cell.items == bench->bytes / sizeof(int32_t);
    if (on_ladder)
        measure(bench, "thrust", run_thrust, vendor);
    measure(bench, "cub", run_cub, vendor);
    measure(bench, "libcompact", run_libcompact, ours);
    measure(bench, "limit", run_limit, ours);
    DEVICE_FREE(vendor.d_scratch, d_runs);
}

void measure_cells(size_t bytes, FILE *csv)
{
    Cell cells[MAX_CELLS];
    size_t count = list_cells(bytes, cells);
    Bench bench = bench_create(bytes, csv);
    for (size_t i = 0; i < count; i++) {
        if (isatty(STDERR_FILENO))
            fprintf(stderr, "The library's table: cell %zu of %zu\r", i + 1, count);
        measure_cell(&bench, cells[i]);
    }
    DEVICE_FREE(bench.d_int32s, bench.d_bits, bench.d_out, bench.d_expected, bench.d_count,
                bench.work.scratch, bench.d_evictor);
    fprintf(stderr, "The library's table: all %zu cells match CUB's output\n", count);
}
