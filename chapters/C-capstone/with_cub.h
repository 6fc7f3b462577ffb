/// @file
/// Given: the capstone's two functions by way of CUB, for your times to stand beside.
///
/// Each has CUB's two-call form: with no scratch, it only sets `*scratch_bytes`.
#pragma once

#include <cuda_runtime_api.h>
#include <stdint.h>

#ifdef __cplusplus
extern "C" {
#endif

/// select_greater, by cub::DeviceSelect::If.
cudaError_t select_with_cub(void *d_scratch, size_t *scratch_bytes, const int32_t *d_in, unsigned n,
                            int32_t threshold, int32_t *d_out, unsigned *d_count);

/// encode_runs, by cub::DeviceRunLengthEncode::Encode.
cudaError_t encode_with_cub(void *d_scratch, size_t *scratch_bytes, const int32_t *d_in, unsigned n,
                            int32_t *d_values, unsigned *d_lengths, unsigned *d_count);

#ifdef __cplusplus
}
#endif
