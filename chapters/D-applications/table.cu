// A worked example: one cut on every column of a table, and a histogram before and after.
// To run it: ./course run D --example table [--input events.npy] [--cut GEV]
#include "events.h"
#include "rivals.h"

#include <algorithm>
#include <cub/device/device_select.cuh>
#include <thrust/iterator/counting_iterator.h>
#include <thrust/iterator/transform_iterator.h>

constexpr unsigned BLOCK_THREADS = 256, MOST_BLOCKS = 1024, BINS = 24, GEV_PER_BIN = 5;

struct Job {
    Events all, kept; // on the device
    float cut;        // an event is kept if its first muon's pt is above this
    uint64_t *d_kept_rows;
    unsigned *d_indices, *d_bins;
    CompactWorkspace work;
};

struct IsAbove {
    float cut;

    __host__ __device__ bool operator()(float pt) const { return pt > cut; }
};

// The mass of what decayed into the two muons, whose own masses are small enough to ignore.
static __device__ float mass_of(const Events &events, unsigned row)
{
    auto at = [&](int column) { return events.columns[column][row]; };
    return sqrtf(2 * at(PT1) * at(PT2) * (coshf(at(ETA1) - at(ETA2)) - cosf(at(PHI1) - at(PHI2))));
}

// The number of rows may be on the device. A compacted table needs no cut, so its cut is -INFINITY.
static __global__ void histogram_kernel(Events events, const uint64_t *d_rows, float cut,
                                        unsigned *bins)
{
    __shared__ unsigned block_bins[BINS];
    if (threadIdx.x < BINS)
        block_bins[threadIdx.x] = 0;
    __syncthreads();
    unsigned rows = d_rows ? *d_rows : events.rows, stride = gridDim.x * blockDim.x;
    for (unsigned row = blockIdx.x * blockDim.x + threadIdx.x; row < rows; row += stride)
        if (events.columns[PT1][row] > cut) {
            float bin = mass_of(events, row) / GEV_PER_BIN;
            if (bin < BINS)
                atomicAdd(&block_bins[(unsigned)bin], 1);
        }
    __syncthreads();
    if (threadIdx.x < BINS)
        atomicAdd(&bins[threadIdx.x], block_bins[threadIdx.x]);
}

static __global__ void gather_kernel(Job job)
{
    unsigned rows = *job.d_kept_rows, stride = gridDim.x * blockDim.x;
    for (unsigned row = blockIdx.x * blockDim.x + threadIdx.x; row < rows; row += stride) {
        float values[COLUMNS]; // so that all the loads are in flight together
        for (int column = 0; column < COLUMNS; column++)
            values[column] = job.all.columns[column][job.d_indices[row]];
        for (int column = 0; column < COLUMNS; column++)
            job.kept.columns[column][row] = values[column];
    }
}

static unsigned blocks_for(const Job &job)
{
    return std::min(job.all.rows / (8 * BLOCK_THREADS) + 1, MOST_BLOCKS);
}

// CUB selects from one array, so it lists the kept rows for a kernel to gather.
static void compact_with_cub(const Job &job)
{
    size_t bytes = job.work.scratch_bytes;
    thrust::counting_iterator<unsigned> rows(0);
    const float *d_pt = job.all.columns[PT1];
#if CUB_MAJOR_VERSION >= 3
    CUDA_CHECK(cub::DeviceSelect::FlaggedIf(job.work.scratch, bytes, rows, d_pt, job.d_indices,
                                            job.d_kept_rows, job.all.rows, IsAbove{job.cut}));
#else // CUDA 12.4 has no FlaggedIf
    CUDA_CHECK(cub::DeviceSelect::Flagged(job.work.scratch, bytes, rows,
                                          thrust::make_transform_iterator(d_pt, IsAbove{job.cut}),
                                          job.d_indices, job.d_kept_rows, job.all.rows));
#endif
    gather_kernel<<<blocks_for(job), BLOCK_THREADS>>>(job);
    CUDA_CHECK(cudaGetLastError());
}

static void compact_with_libcompact(const Job &job)
{
    CompactColumn columns[COLUMNS];
    for (int column = 0; column < COLUMNS; column++)
        columns[column] = {job.all.columns[column], job.kept.columns[column], sizeof(float)};
    CompactFilter filter = {};
    filter.test = {COMPACT_FLOAT32, 0, COMPACT_GREATER, compact_real(job.cut), {}};
    filter.column = PT1;
    CompactTable table = {columns, COLUMNS, job.all.rows, nullptr};
    CUDA_CHECK(as_cuda_error(
        compact_select_columns(job.work, table, filter, job.kept.rows, job.d_kept_rows)));
}

enum Way { UNCOMPACTED, WITH_CUB, WITH_LIBCOMPACT };
static const char *const WAY_NAMES[] = {"D-none", "D-cub", "D-libcompact"};

static void analyze(const Job &job, Way way, unsigned histograms)
{
    if (way == WITH_CUB)
        compact_with_cub(job);
    if (way == WITH_LIBCOMPACT)
        compact_with_libcompact(job);
    unsigned blocks = blocks_for(job);
    for (unsigned i = 0; i < histograms; i++) {
        CUDA_CHECK(cudaMemsetAsync(job.d_bins, 0, BINS * sizeof *job.d_bins));
        if (way == UNCOMPACTED)
            histogram_kernel<<<blocks, BLOCK_THREADS>>>(job.all, nullptr, job.cut, job.d_bins);
        else
            histogram_kernel<<<blocks, BLOCK_THREADS>>>(job.kept, job.d_kept_rows, -INFINITY,
                                                        job.d_bins);
        CUDA_CHECK(cudaGetLastError());
    }
}

static Job allocate_job(Program *program, Events events, float cut)
{
    unsigned rows = events.rows;
    Job job = {};
    job.cut = cut;
    job.all.rows = job.kept.rows = rows;
    for (int column = 0; column < COLUMNS; column++) {
        job.all.columns[column] =
            (float *)device_upload("all", events.columns[column], rows, sizeof(float));
        job.kept.columns[column] = (float *)program_output(program, "kept", rows, sizeof(float));
    }
    job.d_kept_rows = (uint64_t *)program_output(program, "kept_rows", 1, sizeof(uint64_t));
    job.d_indices = (unsigned *)program_output(program, "indices", rows, sizeof(unsigned));
    job.d_bins = (unsigned *)program_output(program, "bins", BINS, sizeof(unsigned));
    job.work = allocate_workspace(rows, COLUMNS * sizeof(float));
    return job;
}

static void make_histogram(Job job, float cut, unsigned *bins)
{
    job.cut = cut;
    analyze(job, UNCOMPACTED, 1);
    CUDA_CHECK(cudaMemcpy(bins, job.d_bins, BINS * sizeof *bins, cudaMemcpyDeviceToHost));
}

// Each histogram's bars are scaled to its own fullest bin.
static void show(const unsigned *before, const unsigned *after)
{
    const char bar[] = "##############################";
    printf("Mass, GeV %9s %40s\n", "Before", "After");
    for (unsigned bin = 0; bin < BINS; bin++) {
        printf("%3u - %3u", bin * GEV_PER_BIN, (bin + 1) * GEV_PER_BIN);
        for (const unsigned *bins : {before, after}) {
            double share = bins[bin] / (*std::max_element(bins, bins + BINS) + 0.5);
            printf(" %9u %-30.*s", bins[bin], (int)(share * sizeof bar), bar);
        }
        putchar('\n');
    }
}

int main(int, char **argv)
{
    double cut = 20;
    Option options[2] = {};
    options[0] = {"--cut", "GEV",   "the first muon's pt must be above this (default 20)",
                  nullptr, nullptr, &cut,
                  nullptr, 0,       1e6};
    ProgramSpec spec = {};
    spec.summary = "One cut on a table of events with two muons each.";
    spec.options = options;
    spec.simulator_items = 20000;
    spec.own_input = spec.own_selectivity = true;
    Program program = program_start(argv, &spec);
    Events events = program.input ? read_events(&program) : toy_events(program.n, program.seed);
    Job job = allocate_job(&program, events, (float)cut);

    unsigned kept = 0;
    for (unsigned row = 0; row < events.rows; row++)
        kept += events.columns[PT1][row] > job.cut;
    printf("The cut pt > %g GeV keeps %u of %u events.\n", cut, kept, events.rows);
    program.n = events.rows;
    program.keep_percent = events.rows ? round(100.0 * kept / events.rows) : 0;
    program.item_bytes = COLUMNS * sizeof(float);

    unsigned before[BINS], after[BINS];
    make_histogram(job, -INFINITY, before);
    make_histogram(job, job.cut, after);
    show(before, after);

    for (Way way : {UNCOMPACTED, WITH_CUB, WITH_LIBCOMPACT}) {
        CUDA_CHECK(as_cuda_error(compact_init(job.work)));
        program.op = "table-once";
        VERIFY_AND_MEASURE(&program, WAY_NAMES[way],
                           device_equals(job.d_bins, after, BINS, sizeof *after))
            analyze(job, way, 1);
        if (program.failed || backend_is_simulator())
            continue;
        puts("  and with ten histograms of the kept events:");
        program.op = "table-tenfold";
        MEASURE(&program, WAY_NAMES[way])
            analyze(job, way, 10);
    }

    DEVICE_FREE(job.work.scratch);
    for (int column = 0; column < COLUMNS; column++) {
        DEVICE_FREE(job.all.columns[column]);
        free(events.columns[column]);
    }
    return program_finish(&program);
}
