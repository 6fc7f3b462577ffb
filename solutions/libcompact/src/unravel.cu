// From flat indices to coordinates.
#include <compact/detail/plan.h>
#include <cuda_runtime.h>

constexpr unsigned THREADS = 512;

static __global__ void unravel(CompactOutput out, const __grid_constant__ CompactShape shape)
{
    uint64_t i = (uint64_t)blockIdx.x * THREADS + threadIdx.x;
    if (i >= out.capacity)
        return;
    uint64_t *rows = (uint64_t *)out.items;
    uint64_t index = rows[i];
    bool is_padding = i >= *out.count;
    for (unsigned row = shape.dimensions - 1; row > 0; row--) {
        rows[row * out.capacity + i] = is_padding ? index : index % shape.extents[row];
        index = is_padding ? index : index / shape.extents[row];
    }
    if (!is_padding)
        rows[i] = index;
}

CompactStatus compact_queue_unravelling(CompactOutput out, const CompactShape *shape,
                                        cudaStream_t stream)
{
    void *arguments[] = {&out, (void *)shape};
    bool failed =
        cudaLaunchKernel(unravel, out.capacity / THREADS + 1, THREADS, arguments, 0, stream);
    return failed ? COMPACT_CUDA_ERROR : COMPACT_OK;
}
