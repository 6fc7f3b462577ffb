// CUB and Thrust at their best: the comparison is known when compiling, and nothing is allocated.
#include "cell.h"
#include "errors.h"

#include <cub/device/device_partition.cuh>
#include <cub/device/device_reduce.cuh>
#include <cub/device/device_run_length_encode.cuh>
#include <cub/device/device_select.cuh>
#include <thrust/copy.h>
#include <thrust/execution_policy.h>
#include <thrust/iterator/counting_iterator.h>
#include <thrust/iterator/discard_iterator.h>
#include <thrust/iterator/transform_iterator.h>

namespace {

// Its key is its last word.
template <typename Word, size_t BYTES>
struct alignas(BYTES % 16 == 0 ? 16 : BYTES & -BYTES) Record {
    Word words[BYTES / sizeof(Word)];
};

template <typename Key>
struct Above {
    Key threshold;
    __host__ __device__ bool operator()(Key key) const { return key > threshold; }

    template <size_t BYTES>
    __device__ bool operator()(const Record<Key, BYTES> &record) const
    {
        return record.words[BYTES / sizeof(Key) - 1] > threshold;
    }
};

struct Any {
    __device__ bool operator()(int32_t) const { return true; }
};

struct BitOf {
    const uint8_t *mask;
    __host__ __device__ bool operator()(unsigned i) const { return mask[i / 8] >> i % 8 & 1; }
};

// Lends Thrust the job's scratch, in place of a cudaMalloc in each call.
struct Lender {
    using value_type = char;
    const Job *job;

    char *allocate(size_t bytes)
    {
        if (bytes > job->scratch_bytes)
            die("Thrust wants %zu bytes of scratch, and has %zu", bytes, job->scratch_bytes);
        return (char *)job->d_scratch;
    }
    void deallocate(char *, size_t) {}
};

} // namespace

template <typename Item, typename Key = Item>
static cudaError_t cub_select(Job *job)
{
    return cub::DeviceSelect::If(job->d_scratch, job->scratch_bytes, (const Item *)job->d_in,
                                 (Item *)job->d_out, job->d_count, (int)job->cell.items,
                                 Above<Key>{(Key)job->threshold}, job->stream);
}

template <typename Item, typename Flags>
static cudaError_t cub_flagged(Job *job, Flags flags, uint64_t column = 0)
{
    uint64_t first = column * job->cell.items;
    return cub::DeviceSelect::Flagged(
        job->d_scratch, job->scratch_bytes, (const Item *)job->d_in + first, flags,
        (Item *)job->d_out + first, job->d_count, (int)job->cell.items);
}

// Each row of the grid copies one column, whose items have so many units.
template <typename Unit>
static __global__ void gather_rows(Job job, const unsigned *rows, unsigned units)
{
    uint64_t column = blockIdx.y * job.cell.items * units;
    unsigned total = (unsigned)*job.d_count * units;
    for (unsigned i = blockIdx.x * blockDim.x + threadIdx.x; i < total; i += gridDim.x * blockDim.x)
        ((Unit *)job.d_out)[column + i] =
            ((const Unit *)job.d_in)[column + rows[i / units] * units + i % units];
}

// What an engineer would write for wide rows. Their indices lie at the start of the scratch.
static cudaError_t cub_and_gather(Job *job)
{
    constexpr unsigned THREADS = 256;
    unsigned items = (unsigned)job->cell.items;
    unsigned *d_rows = (unsigned *)job->d_scratch;
    size_t cub_bytes = job->scratch_bytes - items * sizeof *d_rows;
    cudaError_t status = cub::DeviceSelect::Flagged(d_rows ? d_rows + items : nullptr, cub_bytes,
                                                    thrust::counting_iterator<unsigned>(0),
                                                    job->d_flags, d_rows, job->d_count, (int)items);
    job->scratch_bytes = cub_bytes + items * sizeof *d_rows;
    if (!d_rows || status != cudaSuccess)
        return status;

    unsigned bytes = (unsigned)job->cell.item_bytes;
    if (job->cell.op == OP_TABLE)
        gather_rows<int32_t>
            <<<dim3(items / (4 * THREADS) + 1, bytes / 4), THREADS>>>(*job, d_rows, 1);
    else
        gather_rows<uint4><<<items / 8 + 1, THREADS>>>(*job, d_rows, bytes / sizeof(uint4));
    return cudaGetLastError();
}

static cudaError_t cub_by_flags(Job *job)
{
    const uint8_t *flags = job->d_flags;
    if (job->cell.op == OP_TABLE || job->cell.op == OP_ROWS)
        return cub_and_gather(job);
    if (job->cell.op == OP_MASKED) {
        thrust::counting_iterator<unsigned> indices(0);
        return cub_flagged<int32_t>(job, thrust::make_transform_iterator(indices, BitOf{flags}));
    }
    switch (job->cell.item_bytes) {
    case 8:
        return cub_flagged<uint64_t>(job, flags);
    case 12:
        return cub_flagged<Record<int32_t, 12>>(job, flags);
    case RECORD_BYTES:
        return cub_flagged<Record<int32_t, RECORD_BYTES>>(job, flags);
    default: // One column of 4 bytes, or a call for each of several.
        cudaError_t status = cudaSuccess;
        for (size_t i = 0; i < job->cell.item_bytes / 4 && status == cudaSuccess; i++)
            status = cub_flagged<int32_t>(job, flags, i);
        return status;
    }
}

static cudaError_t cub_indices(Job *job, const int32_t *d_in, Above<int32_t> above)
{
    thrust::counting_iterator<uint64_t> indices(0);
    uint64_t *d_out = (uint64_t *)job->d_out;
    int items = (int)job->cell.items;
#if CUB_MAJOR_VERSION >= 3
    return cub::DeviceSelect::FlaggedIf(job->d_scratch, job->scratch_bytes, indices, d_in, d_out,
                                        job->d_count, items, above);
#else // CUDA 12.4 has no FlaggedIf
    return cub::DeviceSelect::Flagged(job->d_scratch, job->scratch_bytes, indices,
                                      thrust::make_transform_iterator(d_in, above), d_out,
                                      job->d_count, items);
#endif
}

static cudaError_t call_cub(Job *job)
{
    const int32_t *d_in = (const int32_t *)job->d_in;
    int items = (int)job->cell.items;
    Above<int32_t> above = {(int32_t)job->threshold};
    if (has_flags(job->cell))
        return cub_by_flags(job);
    int32_t *d_out = (int32_t *)job->d_out;
    if (job->cell.op == OP_SPLIT) // Only the partition into three keeps the order.
        return cub::DevicePartition::If(job->d_scratch, job->scratch_bytes, d_in, d_out,
                                        d_out + items, thrust::make_discard_iterator(),
                                        job->d_count, items, above, Any{});
    if (job->cell.op == OP_UNIQUE)
        return cub::DeviceSelect::Unique(job->d_scratch, job->scratch_bytes, d_in, d_out,
                                         job->d_count, items);
    if (job->cell.op == OP_RUNS)
        return cub::DeviceRunLengthEncode::Encode(job->d_scratch, job->scratch_bytes, d_in, d_out,
                                                  d_out + items, job->d_count, items);
    if (job->cell.op == OP_INDICES)
        return cub_indices(job, d_in, above);
    if (job->cell.op == OP_PARTITION && job->cell.item_bytes == 1)
        return cub::DevicePartition::If(job->d_scratch, job->scratch_bytes, (const uint8_t *)d_in,
                                        (uint8_t *)job->d_out, job->d_count, items,
                                        Above<uint8_t>{(uint8_t)job->threshold});
    if (job->cell.op == OP_PARTITION)
        return cub::DevicePartition::If(job->d_scratch, job->scratch_bytes, d_in, d_out,
                                        job->d_count, items, above);
    if (job->cell.op == OP_COUNT) // The sum has 32 bits, and only its result is widened.
        return cub::DeviceReduce::Reduce(job->d_scratch, job->scratch_bytes,
                                         thrust::make_transform_iterator(d_in, above), job->d_count,
                                         items, thrust::plus<int>{}, 0);
    if (job->cell.op == OP_FIELD)
        return cub_select<Record<int32_t, 8>, int32_t>(job);
    switch (job->cell.item_bytes) {
    case 1:
        return cub_select<uint8_t>(job);
    case 2:
        return cub_select<uint16_t>(job);
    case 3:
        return cub_select<Record<uint8_t, 3>, uint8_t>(job);
    case 4:
        return cub_select<int32_t>(job);
    case 8:
        return cub_select<uint64_t>(job);
    case 12:
        return cub_select<Record<int32_t, 12>, int32_t>(job);
    default:
        return cub_select<Record<int32_t, RECORD_BYTES>, int32_t>(job);
    }
}

size_t cub_scratch_bytes(Job job)
{
    job.d_scratch = nullptr;
    CUDA_CHECK(call_cub(&job));
    return job.scratch_bytes;
}

void run_cub(Job *job)
{
    CUDA_CHECK(call_cub(job));
}

void run_thrust(Job *job)
{
    const int32_t *d_in = (const int32_t *)job->d_in;
    int32_t *d_out = (int32_t *)job->d_out;
    Lender lender = {job};
    int32_t *d_end = thrust::copy_if(thrust::cuda::par(lender), d_in, d_in + job->cell.items, d_out,
                                     Above<int32_t>{(int32_t)job->threshold});
    job->kept = d_end - d_out;
}
