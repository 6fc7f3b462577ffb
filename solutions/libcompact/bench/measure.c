#include "measure.h"

#include "backend.h"
#include "buffers.h"
#include "errors.h"
#include "inputs.h"
#include "timing.h"

#include <compact/compact.h>
#include <inttypes.h>
#include <math.h>
#include <stdlib.h>

enum { SEED = 1, POISON = 0xa5, THRUST_EXTRA_BYTES = 1 << 20 };

static const char *const OP_NAMES[] = {"select", "flagged", "partition"};

struct Bench {
    size_t bytes;
    void *d_int32s; // The chapters' input, and after it the flags.
    void *d_bits;   // Random bits, for keys of other sizes.
    void *d_out;
    void *d_expected;
    uint64_t *d_count;
    CompactWorkspace work;
};

static void require_ok(CompactStatus status)
{
    if (status != COMPACT_OK)
        die("libcompact: %s", compact_status_message(status));
}

Bench *bench_create(size_t bytes)
{
    Bench *bench = host_alloc(1, sizeof *bench);
    bench->bytes = bytes;
    bench->d_int32s = device_alloc("items and flags", bytes + bytes / sizeof(int32_t), 1);
    bench->d_out = device_alloc("out", bytes, 1);
    bench->d_expected = device_alloc("expected", bytes, 1);
    bench->d_count = device_alloc("count", 1, sizeof(uint64_t));
    bench->work.scratch_bytes = compact_scratch_bytes(bytes, 1);
    bench->work.scratch = device_alloc("scratch", bench->work.scratch_bytes, 1);
    require_ok(compact_init(bench->work));

    void *input = host_alloc(bytes, 1);
    input_random(input, bytes / sizeof(int32_t), SEED, 0);
    CUDA_CHECK(cudaMemcpy(bench->d_int32s, input, bytes, cudaMemcpyHostToDevice));
    for (size_t i = 0; i < bytes / sizeof(uint64_t); i++)
        ((uint64_t *)input)[i] = input_bits(SEED, i);
    bench->d_bits = device_upload("bits", input, bytes, 1);
    free(input);
    return bench;
}

void bench_destroy(Bench *bench)
{
    void *buffers[] = {bench->d_int32s,   bench->d_bits,  bench->d_out,
                       bench->d_expected, bench->d_count, bench->work.scratch};
    for (size_t i = 0; i < sizeof buffers / sizeof *buffers; i++)
        CUDA_CHECK(cudaFree(buffers[i]));
    free(bench);
}

static CompactTest test_of(const Job *job)
{
    static const CompactType TYPES[RECORD_BYTES + 1] = {[1] = COMPACT_UINT8,
                                                        [2] = COMPACT_UINT16,
                                                        [4] = COMPACT_INT32,
                                                        [8] = COMPACT_UINT64,
                                                        [RECORD_BYTES] = COMPACT_INT32};
    size_t item_bytes = job->cell.item_bytes;
    return (CompactTest){TYPES[item_bytes], item_bytes == RECORD_BYTES ? RECORD_KEY_OFFSET : 0,
                         COMPACT_GREATER, .value = compact_uint(job->threshold)};
}

void run_libcompact(void *context)
{
    const Job *job = context;
    CompactWorkspace work = {job->d_scratch, job->scratch_bytes, NULL};
    CompactInput in = {job->d_in, job->cell.items, job->cell.item_bytes};
    CompactOutput out = {job->d_out, job->cell.items, job->d_count};
    if (job->cell.op == OP_FLAGGED)
        require_ok(compact_select_flagged(work, in, job->d_flags, out));
    else if (job->cell.op == OP_PARTITION)
        require_ok(compact_partition(work, in, test_of(job), out));
    else
        require_ok(compact_select(work, in, test_of(job), out));
}

// libcompact's job.
static Job job_for(const Bench *bench, Cell cell)
{
    Job job = {
        .cell = cell,
        .d_flags = (uint8_t *)bench->d_int32s + bench->bytes,
        .d_out = bench->d_out,
        .d_count = bench->d_count,
        .d_scratch = bench->work.scratch,
        .scratch_bytes = bench->work.scratch_bytes,
    };
    bool int32_key = cell.item_bytes == sizeof(int32_t) || cell.item_bytes == RECORD_BYTES;
    double keys = int32_key ? 1e9 : ldexp(1, 8 * (int)cell.item_bytes); // 1e9: see input_random.
    job.d_in = int32_key ? bench->d_int32s : bench->d_bits;
    job.threshold = (uint64_t)round(keys * (100 - cell.keep_percent) / 100) - 1;
    return job;
}

// Runs a job once, on poisoned outputs, and returns its count.
static uint64_t run_once(TimedWork *run, Job *job)
{
    CUDA_CHECK(cudaMemset(job->d_out, POISON, job->cell.items * job->cell.item_bytes));
    CUDA_CHECK(cudaMemset(job->d_count, POISON, sizeof *job->d_count));
    job->kept = UINT64_MAX;
    run(job);
    if (run != run_thrust)
        CUDA_CHECK(cudaMemcpy(&job->kept, job->d_count, sizeof job->kept, cudaMemcpyDeviceToHost));
    return job->kept;
}

static void verify(const char *impl, TimedWork *run, Job *job, const Job *expected)
{
    Cell cell = job->cell;
    if (run_once(run, job) != expected->kept ||
        !same_on_device(job->d_out, expected->d_out, cell.items * cell.item_bytes))
        die("%s and CUB disagree: %s, %" PRIu64 " items of %zu bytes, %u%% kept", impl,
            OP_NAMES[cell.op], cell.items, cell.item_bytes, cell.keep_percent);
}

static void add_row(FILE *csv, const char *impl, TimedWork *run, Job *job)
{
    if (!csv) {
        run(job);
        return;
    }
    Cell cell = job->cell;
    Timing timing = time_on_gpu(run, job, NULL);
    fprintf(csv, "%s,%zu,%" PRIu64 ",%u,%s,%.1f,%.1f,%.1f,%s\n", OP_NAMES[cell.op], cell.item_bytes,
            cell.items, cell.keep_percent, impl, timing.median_us, timing.min_us, timing.max_us,
            backend_name());
}

void bench_cell(Bench *bench, Cell cell, bool thrust, FILE *csv)
{
    Job ours = job_for(bench, cell);
    if (cell.op == OP_FLAGGED)
        write_flags(&ours);

    Job vendor = ours;
    vendor.d_out = bench->d_expected;
    vendor.scratch_bytes = cub_scratch_bytes(vendor) + THRUST_EXTRA_BYTES;
    vendor.d_scratch = device_alloc("vendor's scratch", vendor.scratch_bytes, 1);
    run_once(run_cub, &vendor);
    verify("libcompact", run_libcompact, &ours, &vendor);

    vendor.d_out = bench->d_out;
    if (thrust) {
        Job expected = {.kept = vendor.kept, .d_out = bench->d_expected};
        verify("Thrust", run_thrust, &vendor, &expected);
        add_row(csv, "thrust", run_thrust, &vendor);
    }
    add_row(csv, "cub", run_cub, &vendor);
    add_row(csv, "libcompact", run_libcompact, &ours);
    add_row(csv, "limit", run_limit, &ours);
    CUDA_CHECK(cudaFree(vendor.d_scratch));
}
