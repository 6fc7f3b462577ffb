// What the simulated device says of itself. All that is not listed is 0: it has no such feature.
#include "runtime.h"

enum { REGISTERS = 65536, CONSTANT_BYTES = 65536, L2_BYTES = 1 << 20 };

// There is no time here. These are an H100's, for programs that divide by them.
enum { CLOCK_KHZ = 1980000, MEMORY_CLOCK_KHZ = 2619000, BUS_BITS = 5120 };

typedef struct {
    struct cudaDeviceProp properties;
    int attributes[cudaDevAttrMax];
} Description;

#define BOTH(attribute, property, value)                                                           \
    device.attributes[cudaDevAttr##attribute] = (int)(device.properties.property = (value))

#if CUDART_VERSION >= 13000 // It dropped some properties.
#define OLDER(attribute, property, value) device.attributes[cudaDevAttr##attribute] = (value)
#else
#define OLDER BOTH
#endif

/// Each resident block counts as an SM.
static Description describe(void)
{
    Description device = {.properties = {"simulator", .totalGlobalMem = settings.memory_bytes}};
    size_t reserved_bytes = settings.architecture == 90 ? 1024 : 0;
    BOTH(ComputeCapabilityMajor, major, (int)settings.architecture / 10);
    BOTH(ComputeCapabilityMinor, minor, (int)settings.architecture % 10);
    BOTH(MultiProcessorCount, multiProcessorCount, (int)settings.options.resident_blocks);
    BOTH(MaxBlocksPerMultiprocessor, maxBlocksPerMultiProcessor, 1);
    BOTH(MaxThreadsPerMultiProcessor, maxThreadsPerMultiProcessor, MAX_BLOCK_THREADS);
    BOTH(WarpSize, warpSize, WARP_LANES);
    BOTH(MaxThreadsPerBlock, maxThreadsPerBlock, MAX_BLOCK_THREADS);
    BOTH(MaxBlockDimX, maxThreadsDim[0], MAX_BLOCK_THREADS);
    BOTH(MaxBlockDimY, maxThreadsDim[1], MAX_BLOCK_THREADS);
    BOTH(MaxBlockDimZ, maxThreadsDim[2], MAX_BLOCK_DEPTH);
    BOTH(MaxGridDimX, maxGridSize[0], INT32_MAX);
    BOTH(MaxGridDimY, maxGridSize[1], MAX_GRID_HEIGHT);
    BOTH(MaxGridDimZ, maxGridSize[2], MAX_GRID_HEIGHT);
    BOTH(MaxRegistersPerBlock, regsPerBlock, REGISTERS);
    BOTH(MaxRegistersPerMultiprocessor, regsPerMultiprocessor, REGISTERS);

    BOTH(MaxSharedMemoryPerBlock, sharedMemPerBlock, DEFAULT_SHARED_BYTES);
    BOTH(MaxSharedMemoryPerBlockOptin, sharedMemPerBlockOptin, max_shared_bytes());
    BOTH(ReservedSharedMemoryPerBlock, reservedSharedMemPerBlock, reserved_bytes);
    BOTH(MaxSharedMemoryPerMultiprocessor, sharedMemPerMultiprocessor,
         max_shared_bytes() + reserved_bytes);
    BOTH(TotalConstantMemory, totalConstMem, CONSTANT_BYTES);
    BOTH(L2CacheSize, l2CacheSize, L2_BYTES);
    BOTH(MaxPitch, memPitch, INT32_MAX);
    BOTH(TextureAlignment, textureAlignment, TEXTURE_ALIGNMENT);
    BOTH(TexturePitchAlignment, texturePitchAlignment, 32);
    BOTH(SurfaceAlignment, surfaceAlignment, TEXTURE_ALIGNMENT);
    BOTH(GlobalMemoryBusWidth, memoryBusWidth, BUS_BITS);
    OLDER(MemoryClockRate, memoryClockRate, MEMORY_CLOCK_KHZ);
    OLDER(ClockRate, clockRate, CLOCK_KHZ);
    OLDER(SingleToDoublePrecisionPerfRatio, singleToDoublePrecisionPerfRatio, 2);

    OLDER(GpuOverlap, deviceOverlap, true);
    BOTH(AsyncEngineCount, asyncEngineCount, 2);
    BOTH(ConcurrentKernels, concurrentKernels, true);
    BOTH(CooperativeLaunch, cooperativeLaunch, true);
    BOTH(GlobalL1CacheSupported, globalL1CacheSupported, true);
    BOTH(LocalL1CacheSupported, localL1CacheSupported, true);
    BOTH(UnifiedAddressing, unifiedAddressing, true);
    BOTH(CanMapHostMemory, canMapHostMemory, true);
    BOTH(HostRegisterSupported, hostRegisterSupported, true);
    BOTH(ManagedMemory, managedMemory, true);
    BOTH(ConcurrentManagedAccess, concurrentManagedAccess, true);
    BOTH(MemoryPoolsSupported, memoryPoolsSupported, true);
    BOTH(CanUseHostPointerForRegisteredMem, canUseHostPointerForRegisteredMem, true);
    device.attributes[cudaDevAttrMemSyncDomainCount] = 1;
    return device;
}

cudaError_t cudaGetDeviceProperties(struct cudaDeviceProp *prop, int device)
{
    if (!prop || device != 0)
        return fail(prop ? cudaErrorInvalidDevice : cudaErrorInvalidValue);
    *prop = describe().properties;
    return cudaSuccess;
}

cudaError_t cudaDeviceGetAttribute(int *value, enum cudaDeviceAttr attr, int device)
{
    if (!value || attr < 1 || attr >= cudaDevAttrMax)
        return fail(cudaErrorInvalidValue);
    if (device != 0)
        return fail(cudaErrorInvalidDevice);
    *value = describe().attributes[attr];
    return cudaSuccess;
}
