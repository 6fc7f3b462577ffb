// A worked example: DeviceSelect::Flagged, and six ways to provide its temporary storage.
// It gives away part of exercise 7.1. To run it: ./course run 7 --example scratch
#include "program/program.h"

#include <cub/device/device_select.cuh>
#include <cub/util_allocator.cuh>
#include <initializer_list>
#include <stdlib.h>

// By default the pool releases its unused memory to the system whenever the host synchronizes.
static void let_pool_keep_memory(void)
{
    int device = 0;
    cudaMemPool_t pool = NULL;
    uint64_t bytes_to_keep = UINT64_MAX;
    CUDA_CHECK(cudaGetDevice(&device));
    CUDA_CHECK(cudaDeviceGetDefaultMemPool(&pool, device));
    CUDA_CHECK(cudaMemPoolSetAttribute(pool, cudaMemPoolAttrReleaseThreshold, &bytes_to_keep));
}

// Any flag other than 0 keeps its item.
static uint8_t *upload_flags(const Program *program)
{
    uint8_t *flags = (uint8_t *)host_alloc(program->n, sizeof *flags);
    for (unsigned i = 0; i < program->n; i++)
        flags[i] = program->items[i] > program->threshold ? 1 + i % 255 : 0;
    uint8_t *d_flags = (uint8_t *)device_upload("flags", flags, program->n, sizeof *flags);
    free(flags);
    return d_flags;
}

int main(int, char **argv)
{
    ProgramSpec spec = {};
    spec.summary = "DeviceSelect::Flagged, and six ways to provide its temporary storage.";
    spec.simulator_items = 10000;
    Program program = program_start(argv, &spec);
    program.op = "flagged";
    CUDA_CHECK(cudaStreamCreateWithFlags(&program.stream, cudaStreamNonBlocking));
    cudaStream_t stream = program.stream;

    unsigned n = program.n;
    int32_t *d_in = (int32_t *)device_upload("in", program.items, n, sizeof *d_in);
    uint8_t *d_flags = upload_flags(&program);
    int32_t *d_out = (int32_t *)program_output(&program, "out", n, sizeof *d_out);
    unsigned *d_count = (unsigned *)program_output(&program, "count", 1, sizeof *d_count);
    // These two are lambdas: local functions that can use the variables above.
    auto call_cub = [&](void *d_scratch, size_t &bytes) {
        return cub::DeviceSelect::Flagged(d_scratch, bytes, d_in, d_flags, d_out, d_count, n,
                                          stream);
    };
    auto is_right = [&] { return select_is_right(&program, d_out, d_count, STABLE); };
    size_t bytes = 0;

    // The simplest way. cudaFree synchronizes with the device, so the host cannot run ahead.
    VERIFY_AND_MEASURE(&program, "7-malloc", is_right()) {
        CUDA_CHECK(call_cub(NULL, bytes)); // the size query: only sets bytes
        void *d_scratch = NULL;
        CUDA_CHECK(cudaMalloc(&d_scratch, bytes));
        CUDA_CHECK(call_cub(d_scratch, bytes)); // does the work
        CUDA_CHECK(cudaFree(d_scratch));
    }

    // Calls on one stream run one after another, so they can all use the same scratch.
    char *d_kept_scratch = (char *)device_alloc("scratch", bytes + 1, 1);
    VERIFY_AND_MEASURE(&program, "7-reuse", is_right()) {
        CUDA_CHECK(call_cub(NULL, bytes));
        CUDA_CHECK(call_cub(d_kept_scratch, bytes));
    }

    // CUB asks for 255 extra bytes, so that it can align the address itself.
    VERIFY_AND_MEASURE(&program, "7-misaligned", is_right()) {
        CUDA_CHECK(call_cub(NULL, bytes));
        CUDA_CHECK(call_cub(d_kept_scratch + 1, bytes));
    }

    // CUB's caching allocator keeps a freed block, which the same stream can reuse immediately.
    cub::CachingDeviceAllocator cache;
    VERIFY_AND_MEASURE(&program, "7-cache", is_right()) {
        CUDA_CHECK(call_cub(NULL, bytes));
        void *d_scratch = NULL;
        CUDA_CHECK(cache.DeviceAllocate(&d_scratch, bytes, stream));
        CUDA_CHECK(call_cub(d_scratch, bytes));
        CUDA_CHECK(cache.DeviceFree(d_scratch));
    }

    // Stream-ordered allocation: the free takes effect when the stream reaches it, after the
    // select.
    for (const char *name : {"7-pool", "7-pool-kept"}) {
        VERIFY_AND_MEASURE(&program, name, is_right()) {
            CUDA_CHECK(call_cub(NULL, bytes));
            void *d_scratch = NULL;
            CUDA_CHECK(cudaMallocAsync(&d_scratch, bytes, stream));
            CUDA_CHECK(call_cub(d_scratch, bytes));
            CUDA_CHECK(cudaFreeAsync(d_scratch, stream));
        }
        let_pool_keep_memory(); // for the second time round
    }

    CUDA_CHECK(cache.FreeAllCached());
    CUDA_CHECK(cudaStreamDestroy(stream));
    DEVICE_FREE(d_in, d_flags, d_kept_scratch);
    return program_finish(&program);
}
