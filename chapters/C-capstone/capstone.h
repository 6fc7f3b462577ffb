/// @file
/// Chapter C: two functions to write from a blank file.
///
/// An answer may include this header, and those of CUDA and of the C and C++ libraries. It may not
/// include CUB, Thrust or the course's other headers.
///
/// Each function puts all of its work on `stream`, and returns cudaSuccess or the first error. It
/// allocates nothing, and never makes the host wait. Its kernels do all of the work, in parallel,
/// and must finish in whatever order their blocks start.
///
/// The input and the outputs are aligned only for their item type, as `d_array + 1` is. An output
/// has space for `n` items, and those after the result must be left as they were. The scratch
/// starts at a multiple of 256 bytes, and may hold anything.
#pragma once

#include <cuda_runtime_api.h>
#include <stdint.h>

#ifdef __cplusplus
extern "C" {
#endif

/// Exercise C.1. The bytes of scratch that select_greater needs for `n` items.
size_t select_scratch_bytes(uint64_t n);

/// Exercise C.1. Copies the items above `threshold` to the front of `d_out`, in order, and sets
/// `*d_count` to how many there are. `n` is from 0 to 2^36, so indices and counts need 64 bits.
cudaError_t select_greater(const int32_t *d_in, uint64_t n, int32_t threshold, int32_t *d_out,
                           uint64_t *d_count, void *d_scratch, cudaStream_t stream);

/// Exercise C.2. The bytes of scratch that encode_runs needs for `n` items.
size_t encode_scratch_bytes(unsigned n);

/// Exercise C.2. Run-length encoding. A run is a longest stretch of equal, consecutive items. For
/// run number `r`, it sets `d_values[r]` to the item and `d_lengths[r]` to how often it repeats.
/// It sets `*d_count` to the number of runs. `n` is from 0 to 2^30.
cudaError_t encode_runs(const int32_t *d_in, unsigned n, int32_t *d_values, unsigned *d_lengths,
                        unsigned *d_count, void *d_scratch, cudaStream_t stream);

#ifdef __cplusplus
}
#endif
