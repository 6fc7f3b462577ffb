#include "errors.h"

#include <stdio.h>

const char *cuda_setup_advice(cudaError_t status)
{
    switch (status) {
    case cudaErrorUnsupportedPtxVersion:
    case cudaErrorInsufficientDriver:
    case cudaErrorCallRequiresNewerDriver:
        return "the CUDA toolkit is newer than the driver. Update the driver, or build with a "
               "toolkit no newer than the \"CUDA Version\" that nvidia-smi prints";
    case cudaErrorNoKernelImageForDevice:
    case cudaErrorJitCompilerNotFound:
    case cudaErrorJitCompilationDisabled:
        return "this build has no code for this GPU. Delete the build folder, and build again on "
               "the machine that has the GPU";
    case cudaErrorSystemDriverMismatch:
    case cudaErrorCompatNotSupportedOnDevice:
        return "the driver's library does not match the running driver. Restart the machine";
    default:
        return NULL;
    }
}

const char *cuda_explain(cudaError_t status)
{
    static char text[512];
    if (!cuda_setup_advice(status))
        return cudaGetErrorString(status);
    snprintf(text, sizeof text, "%s (CUDA error %d): %s. COURSE_BACKEND=sim does without the GPU",
             cudaGetErrorString(status), (int)status, cuda_setup_advice(status));
    return text;
}

void cuda_check(cudaError_t status, const char *call, const char *file, int line)
{
    if (status != cudaSuccess)
        die("%s:%d: %s: %s", file, line, call, cuda_explain(status));
}
