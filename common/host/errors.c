#include "errors.h"

void cuda_check(cudaError_t status, const char *call, const char *file, int line)
{
    if (status != cudaSuccess)
        die("%s:%d: %s: %s", file, line, call, cudaGetErrorString(status));
}
