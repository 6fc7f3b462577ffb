/// @file
/// Writing down what an exercise did, for `./course trace`. Without recording_open, nothing here
/// does anything.
///
/// A recording is text. B is a buffer's number in its call, and I an item's index in that buffer.
///
///     call N                           the exercise is called, on a case of N items
///     threshold T                      the first input's items above T are to be kept
///     input COUNT BYTES NAME           the next buffer; likewise `output` and `scratch`
///     holds B I VALUE                  an input's item before the call, or an output's after it
///     load B I VALUE LAUNCH BLOCK THREAD LINE      likewise `store` and `atomic`
///     piece B I 0 LAUNCH BLOCK THREAD LINE         a store of less than a VALUE
///     unchanged B                      an output holds what an earlier call left there
///     returned                         the call's kernels ran to their end
///     wrong B I                        the check expected something else there
///
/// A VALUE is a whole item of up to 8 bytes, or the first 4 bytes of a larger one.
#pragma once

#include "sim/sim.h"

struct Buffer;

/// Starts recording to a new file.
void recording_open(const char *path);

/// Records the start of a call, with its buffers and their inputs.
void recording_begin_call(void);

/// Says that the call in hand selects with `threshold`, and not with the case's.
void recording_threshold(int32_t threshold);

/// Records an access to one of the buffers.
void recording_access(const struct Buffer *buffer, const SimAccess *access);

/// Records what the outputs hold, unless a kernel was stopped.
void recording_end_call(void);

/// Records that an item is wrong.
void recording_wrong(const void *d_buffer, size_t index);

/// Records which of a buffer's first `count` items differ from `expected`.
void recording_compare(const void *d_buffer, const void *expected, size_t count);
