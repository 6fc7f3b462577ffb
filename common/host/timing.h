/// @file
/// The one way in which the course takes a time. The work is the body of a loop, and must give the
/// same result each time:
///
///     Timer timer = gpu_timer(stream);
///     while (timer_next(&timer))
///         CUDA_CHECK(work(stream));
///     printf("%.1f\n", timer.timing.median_us);
#pragma once

#include <cuda_runtime_api.h>
#include <stdbool.h>

#ifdef __cplusplus
extern "C" {
#endif

/// The columns of a file of timings.
#define TIMING_CSV_HEADER "op,item_bytes,items,keep_percent,impl,median_us,min_us,max_us,device"

/// The median of several runs, and their spread, in microseconds.
typedef struct {
    double median_us; ///< The middle run.
    double min_us;    ///< The fastest.
    double max_us;    ///< The slowest.
} Timing;

/// The most runs that a timer takes.
enum { MOST_TIMED_RUNS = 21 };

/// A timing in progress. Its caller reads only `timing`.
typedef struct {
    Timing timing;                    ///< The result, once timer_next has returned false.
    int runs;                         ///< How many runs to time.
    bool on_host;                     ///< The clock is the host's.
    bool prepared;                    ///< The caller starts the clock, and no flush comes first.
    cudaStream_t stream;              ///< Where the work goes.
    int calls;                        ///< Of timer_next so far.
    cudaEvent_t start;                ///< Recorded before a run.
    cudaEvent_t stop;                 ///< Recorded after it.
    double start_us;                  ///< The host's clock before a run.
    double times_us[MOST_TIMED_RUNS]; ///< The runs so far.
} Timer;

/// Times all that the loop puts on `stream`, between two CUDA events: 11 runs after one to warm up,
/// with the L2 cache flushed before each. It needs a GPU.
Timer gpu_timer(cudaStream_t stream);

/// As gpu_timer, on the default stream, for work that takes microseconds: 21 runs, and no flush.
/// The loop prepares the cache itself, and then calls timer_start.
Timer prepared_timer(void);

/// Times by the host's clock: 3 runs.
Timer host_timer(void);

/// Ends a run and starts the next. Returns false when there are no more.
bool timer_next(Timer *timer);

/// Starts the clock for one run of a prepared_timer.
void timer_start(Timer *timer);

/// Pushes everything out of the L2 cache, by writing twice its size on `stream`.
void flush_l2(cudaStream_t stream);

/// The median and the spread of some times, which it sorts.
Timing summarise_times(double *times_us, size_t runs);

/// The bandwidth of a copy within the GPU that reads and writes `bytes` in all, in GB/s.
double copy_gigabytes_per_second(size_t bytes);

#ifdef __cplusplus
}
#endif
