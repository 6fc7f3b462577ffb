/// @file
/// Stopping with a message that names the cause. This part of errors.h needs no CUDA.
#pragma once

#include <stddef.h>

#ifdef __cplusplus
extern "C" {
#endif

/// Prints "error: " and the message to standard error, and exits with status 1.
__attribute__((noreturn, format(printf, 1, 2))) void die(const char *format, ...);

/// Zeroed host memory for `count` items. Never returns NULL: it stops the program instead.
__attribute__((returns_nonnull)) void *host_alloc(size_t count, size_t item_bytes);

/// The ending of a noun that follows `count` in a message.
static inline const char *plural(size_t count)
{
    return count == 1 ? "" : "s";
}

#ifdef __cplusplus
}
#endif
