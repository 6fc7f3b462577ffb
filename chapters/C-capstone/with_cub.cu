#include "with_cub.h"

#include <cub/device/device_run_length_encode.cuh>
#include <cub/device/device_select.cuh>

struct IsGreater {
    int32_t threshold;

    __device__ bool operator()(int32_t item) const { return item > threshold; }
};

cudaError_t select_with_cub(void *d_scratch, size_t *scratch_bytes, const int32_t *d_in, unsigned n,
                            int32_t threshold, int32_t *d_out, unsigned *d_count)
{
    return cub::DeviceSelect::If(d_scratch, *scratch_bytes, d_in, d_out, d_count, n,
                                 IsGreater{threshold});
}

cudaError_t encode_with_cub(void *d_scratch, size_t *scratch_bytes, const int32_t *d_in, unsigned n,
                            int32_t *d_values, unsigned *d_lengths, unsigned *d_count)
{
    return cub::DeviceRunLengthEncode::Encode(d_scratch, *scratch_bytes, d_in, d_values, d_lengths,
                                              d_count, (int)n);
}
