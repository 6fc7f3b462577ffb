/// @file
/// Device memory for programs. Each function stops the program when it fails.
#pragma once

#include "errors.h"

#include <stdbool.h>
#include <stddef.h>

#ifdef __cplusplus
extern "C" {
#endif

/// Uninitialised device memory for cudaFree to release. It is never NULL, even for no items. The
/// simulator calls it `name` in findings and tables.
void *device_alloc(const char *name, size_t count, size_t item_bytes);

/// Like device_alloc, holding a copy of `items`.
void *device_upload(const char *name, const void *items, size_t count, size_t item_bytes);

/// A host copy of device memory, for `free` to release.
void *device_download(const void *d_items, size_t count, size_t item_bytes);

/// Whether device memory starts with the `expected` items, once every stream has finished.
bool device_equals(const void *d_items, const void *expected, size_t count, size_t item_bytes);

/// Calls cudaFree on each of its arguments.
#define DEVICE_FREE(...)                                                                           \
    do {                                                                                           \
        const void *d_arrays_[] = {__VA_ARGS__};                                                   \
        for (size_t i_ = 0; i_ < sizeof d_arrays_ / sizeof *d_arrays_; i_++)                       \
            CUDA_CHECK(cudaFree((void *)d_arrays_[i_]));                                           \
    } while (0)

#ifdef __cplusplus
}
#endif
