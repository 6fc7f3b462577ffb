#include "buffers.h"
#include "backend.h"
#include "sim/sim.h"

#include <stdlib.h>
#include <string.h>

void *device_alloc(const char *name, size_t count, size_t item_bytes)
{
    size_t bytes = 0;
    void *d_items = NULL;
    cudaError_t status = cudaErrorMemoryAllocation;
    if (!__builtin_mul_overflow(count, item_bytes, &bytes))
        status = cudaMalloc(&d_items, bytes ? bytes : 1);
    if (status != cudaSuccess)
        die("cannot allocate '%s' on the device, %zu items of %zu bytes: %s", name, count,
            item_bytes, cuda_explain(status));
    if (backend_is_simulator())
        sim_name_buffer(d_items, name);
    return d_items;
}

void *device_upload(const char *name, const void *items, size_t count, size_t item_bytes)
{
    void *d_items = device_alloc(name, count, item_bytes);
    CUDA_CHECK(cudaMemcpy(d_items, items, count * item_bytes, cudaMemcpyHostToDevice));
    return d_items;
}

void *device_download(const void *d_items, size_t count, size_t item_bytes)
{
    void *items = host_alloc(count, item_bytes);
    CUDA_CHECK(cudaMemcpy(items, d_items, count * item_bytes, cudaMemcpyDeviceToHost));
    return items;
}

bool device_equals(const void *d_items, const void *expected, size_t count, size_t item_bytes)
{
    CUDA_CHECK(cudaDeviceSynchronize());
    void *items = device_download(d_items, count, item_bytes);
    bool same = memcmp(items, expected, count * item_bytes) == 0;
    free(items);
    return same;
}
