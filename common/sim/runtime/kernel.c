// What the program may ask, and set, about a kernel.
#include "runtime.h"

#include "sim/time/estimate.h"

enum { REPORTED_REGISTERS = 32 };

cudaError_t cudaFuncGetAttributes(struct cudaFuncAttributes *attr, const void *func)
{
    HOLD_LOCK();
    const Function *kernel = kernel_named(func);
    if (!kernel)
        return fail(cudaErrorInvalidDeviceFunction);
    *attr = (struct cudaFuncAttributes){
        .sharedSizeBytes = kernel->shared_bytes,
        .localSizeBytes = kernel->frame_bytes,
        .maxThreadsPerBlock = (int)kernel->max_threads,
        .numRegs = REPORTED_REGISTERS,
        .ptxVersion = (int)kernel->module->architecture,
        .binaryVersion = (int)settings.architecture,
        .maxDynamicSharedSizeBytes = (int)kernel->max_dynamic_shared_bytes,
    };
    return cudaSuccess;
}

cudaError_t cudaFuncSetAttribute(const void *func, enum cudaFuncAttribute attr, int value)
{
    HOLD_LOCK();
    Function *kernel = kernel_named(func);
    if (!kernel)
        return fail(cudaErrorInvalidDeviceFunction);
    if (attr == cudaFuncAttributePreferredSharedMemoryCarveout) {
        kernel->cache_percent = value >= 0 && value <= 100 ? 100 - (unsigned)value : 0;
        return cudaSuccess;
    }
    if (attr != cudaFuncAttributeMaxDynamicSharedMemorySize)
        give_up("cudaFuncSetAttribute does not support attribute %d", (int)attr);
    if (value < 0 || (size_t)value + kernel->shared_bytes > max_shared_bytes())
        return fail_because(
            cudaErrorInvalidValue,
            phrase("a block can have %zu bytes of shared memory", max_shared_bytes()),
            "ask for less");
    kernel->max_dynamic_shared_bytes = (size_t)value;
    return cudaSuccess;
}

static unsigned cache_percent_for(enum cudaFuncCache preference)
{
    return preference == cudaFuncCachePreferL1      ? 100
           : preference == cudaFuncCachePreferEqual ? 50
                                                    : 0;
}

cudaError_t cudaFuncSetCacheConfig(const void *func, enum cudaFuncCache cacheConfig)
{
    return cudaFuncSetAttribute(func, cudaFuncAttributePreferredSharedMemoryCarveout,
                                100 - (int)cache_percent_for(cacheConfig));
}

cudaError_t cudaDeviceSetCacheConfig(enum cudaFuncCache cacheConfig)
{
    HOLD_LOCK();
    settings.cache_percent = cache_percent_for(cacheConfig);
    return cudaSuccess;
}

/// Each resident block counts as a multiprocessor, so a grid sized by occupancy is all resident.
cudaError_t cudaOccupancyMaxActiveBlocksPerMultiprocessor(int *numBlocks, const void *func,
                                                          int blockSize, size_t dynamicSMemSize)
{
    HOLD_LOCK();
    Function *kernel = kernel_named(func);
    if (!kernel)
        return fail(cudaErrorInvalidDeviceFunction);
    kernel->knows_occupancy = true;
    *numBlocks = blockSize <= MAX_BLOCK_THREADS &&
                 kernel->shared_bytes + dynamicSMemSize <= max_shared_bytes();
    if (*numBlocks && settings.options.timed)
        *numBlocks = (int)blocks_per_sm(
            &(LaunchPlan){kernel, .block = {{(unsigned)blockSize, 1, 1}}, dynamicSMemSize});
    return cudaSuccess;
}

cudaError_t cudaOccupancyMaxActiveBlocksPerMultiprocessorWithFlags(int *numBlocks, const void *func,
                                                                   int blockSize,
                                                                   size_t dynamicSMemSize,
                                                                   unsigned flags)
{
    (void)flags;
    return cudaOccupancyMaxActiveBlocksPerMultiprocessor(numBlocks, func, blockSize,
                                                         dynamicSMemSize);
}
