// The one simulated device, and its limits.
#include "runtime.h"

enum { REGISTERS = 65536, CONSTANT_BYTES = 65536, L2_BYTES = 1 << 20 };

static cudaError_t check_device(int device)
{
    return fail(device == 0 ? cudaSuccess : cudaErrorInvalidDevice);
}

cudaError_t cudaGetDeviceCount(int *count)
{
    *count = 1;
    return cudaSuccess;
}

cudaError_t cudaGetDevice(int *device)
{
    *device = 0;
    return cudaSuccess;
}

cudaError_t cudaSetDevice(int device)
{
    return check_device(device);
}

cudaError_t cudaRuntimeGetVersion(int *runtimeVersion)
{
    *runtimeVersion = CUDART_VERSION;
    return cudaSuccess;
}

cudaError_t cudaDriverGetVersion(int *driverVersion)
{
    return cudaRuntimeGetVersion(driverVersion);
}

cudaError_t cudaDeviceReset(void)
{
    HOLD_LOCK();
    Region *region;
    for (size_t i = 0; (region = region_live(i));) {
        if (region->kind == REGION_VARIABLE)
            i++;
        else
            region_free(region);
    }
    timeline_finish(NULL);
    device_error = cudaSuccess;
    return cudaSuccess;
}

cudaError_t cudaGetDeviceProperties(struct cudaDeviceProp *prop, int device)
{
    *prop = (struct cudaDeviceProp){
        .name = "simulator",
        .major = (int)settings.architecture / 10,
        .minor = (int)settings.architecture % 10,
        .totalGlobalMem = settings.memory_bytes,
        .totalConstMem = CONSTANT_BYTES,
        .l2CacheSize = L2_BYTES,
        .multiProcessorCount = (int)settings.options.resident_blocks,
        .maxBlocksPerMultiProcessor = 1,
        .warpSize = WARP_LANES,
        .maxThreadsPerBlock = MAX_BLOCK_THREADS,
        .maxThreadsPerMultiProcessor = MAX_BLOCK_THREADS,
        .maxThreadsDim = {MAX_BLOCK_THREADS, MAX_BLOCK_THREADS, MAX_BLOCK_DEPTH},
        .maxGridSize = {INT32_MAX, MAX_GRID_HEIGHT, MAX_GRID_HEIGHT},
        .regsPerBlock = REGISTERS,
        .regsPerMultiprocessor = REGISTERS,
        .sharedMemPerBlock = DEFAULT_SHARED_BYTES,
        .sharedMemPerBlockOptin = max_shared_bytes(),
        .sharedMemPerMultiprocessor = max_shared_bytes(),
        .cooperativeLaunch = true,
        .canMapHostMemory = true,
        .unifiedAddressing = true,
        .managedMemory = true,
        .memoryPoolsSupported = true,
    };
    return check_device(device);
}

cudaError_t cudaDeviceGetAttribute(int *value, enum cudaDeviceAttr attr, int device)
{
    struct cudaDeviceProp properties;
    const struct cudaDeviceProp *p = &properties;
    cudaError_t error = cudaGetDeviceProperties(&properties, device);
    const struct {
        enum cudaDeviceAttr attribute;
        int value;
    } answers[] = {
        {cudaDevAttrComputeCapabilityMajor, p->major},
        {cudaDevAttrComputeCapabilityMinor, p->minor},
        {cudaDevAttrTotalConstantMemory, (int)p->totalConstMem},
        {cudaDevAttrL2CacheSize, p->l2CacheSize},
        {cudaDevAttrMultiProcessorCount, p->multiProcessorCount},
        {cudaDevAttrMaxBlocksPerMultiprocessor, p->maxBlocksPerMultiProcessor},
        {cudaDevAttrWarpSize, p->warpSize},
        {cudaDevAttrMaxThreadsPerBlock, p->maxThreadsPerBlock},
        {cudaDevAttrMaxThreadsPerMultiProcessor, p->maxThreadsPerMultiProcessor},
        {cudaDevAttrMaxBlockDimX, p->maxThreadsDim[0]},
        {cudaDevAttrMaxBlockDimY, p->maxThreadsDim[1]},
        {cudaDevAttrMaxBlockDimZ, p->maxThreadsDim[2]},
        {cudaDevAttrMaxGridDimX, p->maxGridSize[0]},
        {cudaDevAttrMaxGridDimY, p->maxGridSize[1]},
        {cudaDevAttrMaxGridDimZ, p->maxGridSize[2]},
        {cudaDevAttrMaxRegistersPerBlock, p->regsPerBlock},
        {cudaDevAttrMaxRegistersPerMultiprocessor, p->regsPerMultiprocessor},
        {cudaDevAttrMaxSharedMemoryPerBlock, (int)p->sharedMemPerBlock},
        {cudaDevAttrMaxSharedMemoryPerBlockOptin, (int)p->sharedMemPerBlockOptin},
        {cudaDevAttrMaxSharedMemoryPerMultiprocessor, (int)p->sharedMemPerMultiprocessor},
        {cudaDevAttrReservedSharedMemoryPerBlock, (int)p->reservedSharedMemPerBlock},
        {cudaDevAttrCanMapHostMemory, p->canMapHostMemory},
        {cudaDevAttrUnifiedAddressing, p->unifiedAddressing},
        {cudaDevAttrManagedMemory, p->managedMemory},
        {cudaDevAttrMemoryPoolsSupported, p->memoryPoolsSupported},
        {cudaDevAttrCooperativeLaunch, p->cooperativeLaunch},
    };
    for (size_t i = 0; i < COUNT_OF(answers); i++) {
        if (answers[i].attribute == attr) {
            *value = answers[i].value;
            return error;
        }
    }
    give_up("cudaDeviceGetAttribute does not support attribute %d", (int)attr);
}
