/// @file
/// Profiling the costliest call of one case, for `./course profile`. The simulator writes its
/// counts to a file, and a GPU's time goes in the verdict. Without profile_start, nothing happens.
#pragma once

#include <cuda_runtime_api.h>
#include <stdbool.h>

/// Where the exercise is asked to put its work: check_stream once that is made, or else NULL.
extern cudaStream_t callers_stream;

/// Turns profiling on.
void profile_start(const char *path);

/// Call it just before the exercise.
void profile_begin_call(void);

/// Call it just after.
void profile_end_call(void);

/// Call it once the buffers have been collected.
void profile_note_results(void);

/// Call it after the case, and run that again until it returns false.
bool profile_wants_another_run(void);
