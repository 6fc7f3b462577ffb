// CUB and Thrust at their best: the comparison is known when compiling, and nothing is allocated.
#include "cell.h"
#include "errors.h"

#include <cub/device/device_partition.cuh>
#include <cub/device/device_select.cuh>
#include <thrust/copy.h>
#include <thrust/execution_policy.h>

namespace {

struct alignas(16) Record {
    int32_t words[RECORD_BYTES / 4];
};

template <typename Key>
struct Above {
    Key threshold;
    __device__ bool operator()(Key key) const { return key > threshold; }
    __device__ bool operator()(const Record &record) const
    {
        return record.words[RECORD_KEY_OFFSET / 4] > threshold;
    }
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

static cudaError_t call_cub(Job *job)
{
    const int32_t *d_in = (const int32_t *)job->d_in;
    int32_t *d_out = (int32_t *)job->d_out;
    int items = (int)job->cell.items;
    if (job->cell.op == OP_FLAGGED)
        return cub::DeviceSelect::Flagged(job->d_scratch, job->scratch_bytes, d_in, job->d_flags,
                                          d_out, job->d_count, items);
    if (job->cell.op == OP_PARTITION)
        return cub::DevicePartition::If(job->d_scratch, job->scratch_bytes, d_in, d_out,
                                        job->d_count, items,
                                        Above<int32_t>{(int32_t)job->threshold});
    switch (job->cell.item_bytes) {
    case 1:
        return cub_select<uint8_t>(job);
    case 2:
        return cub_select<uint16_t>(job);
    case 4:
        return cub_select<int32_t>(job);
    case 8:
        return cub_select<uint64_t>(job);
    default:
        return cub_select<Record, int32_t>(job);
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
