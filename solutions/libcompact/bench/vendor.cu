// CUB and Thrust at their best: the comparison is known when compiling, and nothing is allocated.
#include "cell.h"
#include "errors.h"

#include <cub/device/device_partition.cuh>
#include <cub/device/device_reduce.cuh>
#include <cub/device/device_select.cuh>
#include <thrust/copy.h>
#include <thrust/execution_policy.h>
#include <thrust/iterator/counting_iterator.h>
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
                                 Above<Key>{(Key)job->threshold});
}

template <typename Item, typename Flags>
static cudaError_t cub_flagged(Job *job, Flags flags, uint64_t column = 0)
{
    uint64_t first = column * job->cell.items;
    return cub::DeviceSelect::Flagged(
        job->d_scratch, job->scratch_bytes, (const Item *)job->d_in + first, flags,
        (Item *)job->d_out + first, job->d_count, (int)job->cell.items);
}

static cudaError_t cub_by_flags(Job *job)
{
    const uint8_t *flags = job->d_flags;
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

static cudaError_t call_cub(Job *job)
{
    const int32_t *d_in = (const int32_t *)job->d_in;
    int items = (int)job->cell.items;
    Above<int32_t> above = {(int32_t)job->threshold};
    if (has_flags(job->cell))
        return cub_by_flags(job);
    if (job->cell.op == OP_PARTITION)
        return cub::DevicePartition::If(job->d_scratch, job->scratch_bytes, d_in,
                                        (int32_t *)job->d_out, job->d_count, items, above);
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

void run_cub(void *context)
{
    CUDA_CHECK(call_cub((Job *)context));
}

void run_thrust(void *context)
{
    Job *job = (Job *)context;
    const int32_t *d_in = (const int32_t *)job->d_in;
    int32_t *d_out = (int32_t *)job->d_out;
    Lender lender = {job};
    int32_t *d_end = thrust::copy_if(thrust::cuda::par(lender), d_in, d_in + job->cell.items, d_out,
                                     Above<int32_t>{(int32_t)job->threshold});
    job->kept = d_end - d_out;
}
