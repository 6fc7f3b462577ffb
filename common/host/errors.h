/// @file
/// Checking CUDA calls. It brings in die.h, for all other errors.
#pragma once

#include "die.h"

#include <cuda_runtime_api.h>

#ifdef __cplusplus
extern "C" {
#endif

/// Stops the program, naming the call and its line, unless a CUDA call succeeds.
#define CUDA_CHECK(call) cuda_check((call), #call, __FILE__, __LINE__)

/// The work of CUDA_CHECK.
void cuda_check(cudaError_t status, const char *call, const char *file, int line);

/// What to do about an error that comes from the machine's set-up and not from the code, or NULL.
const char *cuda_setup_advice(cudaError_t status);

/// The runtime's words for an error, or that advice if there is any.
const char *cuda_explain(cudaError_t status);

#ifdef __cplusplus
}
#endif
