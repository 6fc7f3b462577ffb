/// @file
/// The one way in which the course takes a time.
#pragma once

#include <cuda_runtime_api.h>

#ifdef __cplusplus
extern "C" {
#endif

/// The columns of a file of timings.
#define TIMING_CSV_HEADER "op,item_bytes,items,keep_percent,impl,median_us,min_us,max_us,device"

/// Work that can be done again and again with the same result.
typedef void TimedWork(void *context);

/// The median of several runs, and their spread, in microseconds.
typedef struct {
    double median_us; ///< The middle run.
    double min_us;    ///< The fastest.
    double max_us;    ///< The slowest.
} Timing;

/// Times all that `work` puts on `stream`, between two CUDA events: 11 runs after one to warm up,
/// with the L2 cache flushed before each. It needs a GPU.
Timing time_on_gpu(TimedWork *work, void *context, cudaStream_t stream);

/// As time_on_gpu, on the default stream, for work that takes microseconds: 21 runs, with
/// `prepare` and not a flush before each. Both get `context`.
Timing time_after(TimedWork *prepare, TimedWork *work, void *context);

/// Pushes everything out of the L2 cache, by writing twice its size on `stream`.
void flush_l2(cudaStream_t stream);

/// The median and the spread of some times, which it sorts.
Timing summarise_times(double *times_us, size_t runs);

/// The bandwidth of a copy within the GPU that reads and writes `bytes` in all, in GB/s.
double copy_gigabytes_per_second(size_t bytes);

/// Times `work` by the host's clock: 3 runs.
Timing time_on_host(TimedWork *work, void *context);

#ifdef __cplusplus
}
#endif
