// What is done once, so that no later call waits for it: loading kernels, and preparing scratch.
#undef CUDA_API_PER_THREAD_DEFAULT_STREAM // This is a function that per_thread.h wraps.

#include "scratch.h"

#include <algorithm>
#include <compact/detail/launch.cuh>
#include <mutex>

using namespace compact_detail;

constexpr unsigned THREADS = 256;

static std::mutex kernels_mutex;
static CompactKernel *kernels;

void compact_list_kernel(CompactKernel *kernel)
{
    std::lock_guard lock(kernels_mutex);
    kernel->next = kernels;
    kernels = kernel;
}

void compact_unlist_kernel(CompactKernel *kernel)
{
    std::lock_guard lock(kernels_mutex);
    CompactKernel **link = &kernels;
    while (*link != kernel)
        link = &(*link)->next;
    *link = kernel->next;
}

static bool load_kernels()
{
    std::lock_guard lock(kernels_mutex);
    for (const CompactKernel *kernel = kernels; kernel; kernel = kernel->next)
        if (!kernel->load())
            return false;
    return true;
}

static __global__ void prepare_scratch(CompactScratch scratch)
{
    unsigned thread = blockIdx.x * THREADS + threadIdx.x;
    clear_states(scratch, thread, gridDim.x * THREADS);
    if (thread == 0)
        *scratch.words = counter_origin(scratch);
}

size_t compact_scratch_bytes(uint64_t length, size_t item_bytes)
{
    uint64_t bytes = 0;
    if (__builtin_mul_overflow(length, item_bytes, &bytes) || bytes > COMPACT_MAX_BYTES)
        bytes = COMPACT_MAX_BYTES;
    // Tiles are shortened until every block has as many, which adds up to one for each block.
    size_t tiles = bytes / MIN_TILE_BYTES + 1;
    return (tiles + std::min<size_t>(tiles, COMPACT_WINDOW)) * COMPACT_STATE_BYTES + SPARE_BYTES;
}

CompactStatus compact_init(CompactWorkspace work)
{
    if (!work.scratch)
        return COMPACT_NULL_POINTER;
    if (work.scratch_bytes < compact_scratch_bytes(0, 1))
        return COMPACT_SHORT_SCRATCH;
    CompactScratch scratch = scratch_of(work);
    void *arguments[] = {&scratch};
    unsigned blocks = scratch.tiles / THREADS + 1;
    bool failed = !load_kernels() || cudaLaunchKernel((const void *)prepare_scratch, blocks,
                                                      THREADS, arguments, 0, stream_of(work));
    return failed ? COMPACT_CUDA_ERROR : COMPACT_OK;
}
