/// @file
/// What a plan needs to know of the GPU.
#pragma once

#include <cuda_runtime_api.h>
#include <stdbool.h>

/// The current device's limits.
typedef struct {
    int multiprocessors; ///< How many SMs it has.
    int shared_bytes;    ///< The shared memory of each.
    int cooperative;     ///< Whether a cooperative launch on the stream can be relied on.
} Device;

/// Whether CUDA gave them. CUDA does not check the size of a cooperative launch that a graph
/// captures: on a stream with only some of the SMs (a green context's), the graph would hang.
static inline bool query_device(cudaStream_t stream, Device *device)
{
    int id = 0;
    enum cudaStreamCaptureStatus capture = cudaStreamCaptureStatusNone;
    bool failed =
        cudaGetDevice(&id) || cudaStreamIsCapturing(stream, &capture) ||
        cudaDeviceGetAttribute(&device->multiprocessors, cudaDevAttrMultiProcessorCount, id) ||
        cudaDeviceGetAttribute(&device->shared_bytes, cudaDevAttrMaxSharedMemoryPerMultiprocessor,
                               id) ||
        cudaDeviceGetAttribute(&device->cooperative, cudaDevAttrCooperativeLaunch, id);
    if (capture != cudaStreamCaptureStatusNone)
        device->cooperative = false;
    return !failed;
}
