// Attributes, limits and flags, and what cudaDeviceReset does to them and to variables.
#include "../support.cuh"

__device__ int variable = 7;

__global__ void change()
{
    variable = 8;
}

static void show_state()
{
    int value;
    size_t stack_bytes;
    cudaFuncAttributes kernel;
    CHECK(cudaMemcpyFromSymbol(&value, variable, sizeof value));
    CHECK(cudaDeviceGetLimit(&stack_bytes, cudaLimitStackSize));
    CHECK(cudaFuncGetAttributes(&kernel, change));
    printf("variable %d, stack %zu, dynamic shared memory %d\n", value, stack_bytes,
           kernel.maxDynamicSharedSizeBytes);
}

static void show_attributes()
{
    int value, last_error = 0;
    for (int attribute = 1; attribute <= cudaDevAttrMemoryPoolsSupported; attribute++)
        last_error |= cudaDeviceGetAttribute(&value, cudaDeviceAttr(attribute), 0);
    printf("every attribute: %d\n", last_error);
    SHOW(cudaDeviceGetAttribute(&value, cudaDevAttrMax, 0));
    SHOW(cudaDeviceGetAttribute(&value, cudaDevAttrWarpSize, 99));
    SHOW(cudaDeviceGetAttribute(nullptr, cudaDevAttrWarpSize, 0));
    for (cudaDeviceAttr divisor : {cudaDevAttrClockRate, cudaDevAttrMemoryClockRate,
                                   cudaDevAttrGlobalMemoryBusWidth, cudaDevAttrTextureAlignment}) {
        CHECK(cudaDeviceGetAttribute(&value, divisor, 0));
        printf("attribute %d is %s\n", divisor, value > 0 ? "positive" : "missing");
    }
    cudaDeviceProp device;
    CHECK(cudaGetDeviceProperties(&device, 0));
    printf("shared memory: %zu per SM, %zu per block, %zu reserved\n",
           device.sharedMemPerMultiprocessor, device.sharedMemPerBlockOptin,
           device.reservedSharedMemPerBlock);
    value = int(device.sharedMemPerMultiprocessor);
    SHOW(cudaFuncSetAttribute(change, cudaFuncAttributeMaxDynamicSharedMemorySize, value));
}

int main()
{
    show_attributes();
    show_state();
    cudaGetLastError();
    change<<<1, 1>>>();
    SHOW(cudaSetDeviceFlags(cudaDeviceScheduleBlockingSync));
    SHOW(cudaDeviceSetLimit(cudaLimitStackSize, 4096));
    SHOW(cudaDeviceSetLimit(cudaLimit(7), 1));
    SHOW(cudaDeviceSetCacheConfig(cudaFuncCachePreferL1));
    SHOW(cudaFuncSetAttribute(change, cudaFuncAttributeMaxDynamicSharedMemorySize, 0));
    show_state();
    SHOW(cudaLaunchCooperativeKernel((void *)change, 1 << 20, 256, nullptr));
    SHOW(cudaDeviceReset());
    SHOW(cudaGetLastError());
    show_state();
}
