/// @file
/// Device memory for programs. Each function stops the program when it fails.
#pragma once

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

#ifdef __cplusplus
}
#endif
