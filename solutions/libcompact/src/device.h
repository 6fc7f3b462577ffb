/// @file
/// What a plan needs to know of the GPU.
#pragma once

#include <cuda_runtime_api.h>
#include <stdbool.h>

/// The current device's limits.
typedef struct {
    int multiprocessors; ///< How many SMs it has.
    int shared_bytes;    ///< The shared memory of each.
    int cooperative;     ///< Whether it has cooperative launches.
} Device;

/// Whether CUDA gave them.
static inline bool query_device(Device *device)
{
    int id = 0;
    return cudaGetDevice(&id) == cudaSuccess &&
           cudaDeviceGetAttribute(&device->multiprocessors, cudaDevAttrMultiProcessorCount, id) ==
               cudaSuccess &&
           cudaDeviceGetAttribute(&device->shared_bytes,
                                  cudaDevAttrMaxSharedMemoryPerMultiprocessor, id) == cudaSuccess &&
           cudaDeviceGetAttribute(&device->cooperative, cudaDevAttrCooperativeLaunch, id) ==
               cudaSuccess;
}
