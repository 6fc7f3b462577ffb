/// @file
/// What the stand-in CUDA runtime's files share. All work runs to its end as it is asked for.
#pragma once

#include "sim/check/counts.h"
#include "sim/check/finding.h"
#include "sim/check/timeline.h"

#include <cuda_runtime_api.h>
#include <pthread.h>

/// Keeps other host threads out of the simulator until the end of the scope.
#define HOLD_LOCK() __attribute__((cleanup(unlock), unused)) const int lock_held = lock()

/// The work of HOLD_LOCK.
int lock(void);

/// The work of HOLD_LOCK.
void unlock(const int *held);

/// The lock alone. HOLD_LOCK also lifts the protection of the host's pages.
extern pthread_mutex_t mutex;

/// Whether the program has ever had pinned or managed memory.
extern _Atomic bool has_host_memory;

/// The name of an error, or NULL if the toolkit has none such.
const char *name_error(int error);

/// Makes an error this thread's last, unless it is cudaSuccess, and returns it.
cudaError_t fail(cudaError_t error);

/// Fails with an error whose cause is known, for the finding if the program never looks.
cudaError_t fail_because(cudaError_t error, Phrase why, const char *fix);

/// Fails because an argument is not CUDA's memory, and works out what was meant.
cudaError_t fail_on_pointer(const void *pointer, const char *role);

/// Reports the failed calls whose status the program has not looked at.
void report_ignored_failures(bool crashed);

/// Ends the process with SIM_EXIT_FINDINGS, if it has had any. `signal` is a crash's, or 0.
void exit_on_findings(int signal);

/// The error of a kernel that was stopped, which every later call returns; or cudaSuccess.
extern cudaError_t device_error;

/// Reports a mistake on the line of the program that called the runtime.
void report_on_host(SimFindingKind kind, Phrase what, const char *fix);

/// One thing for a stream to do.
typedef struct Work {
    enum { WORK_KERNEL, WORK_COPY, WORK_FILL, WORK_CALLBACK, WORK_RECORD, WORK_WAIT } kind;
    const char *name;                                            ///< The kernel, or the call.
    cudaError_t (*run)(Stream *stream, const struct Work *work); ///< For a kernel, copy or fill.
    LaunchPlan plan;
    void *to;
    const void *from;
    size_t bytes;                      ///< In each row.
    size_t rows, to_pitch, from_pitch; ///< Unless it is 2D, one row and no pitch.
    int value;
    cudaHostFn_t callback;
    OperationKind order;
    size_t recorded_by; ///< For a graph's wait: the index of the node that it waits for.
} Work;

/// Runs work on a stream, or adds it to the graph that the stream is capturing.
cudaError_t submit(cudaStream_t handle, const Work *work);

/// What `<<<...>>>` calls since CUDA 13.
cudaError_t __cudaLaunchKernel(const void *handle, dim3 grid, dim3 block, void **arguments,
                               size_t shared_bytes, cudaStream_t stream);

/// What stream 0 stands for in the call that this thread is making.
extern _Thread_local cudaStream_t zero_stream;

/// The stream behind a handle, or NULL.
Stream *stream_of(cudaStream_t handle);

/// Finds a stream that is to take work. It fails if that is invalid or forbidden, or a kernel has.
cudaError_t stream_for(cudaStream_t handle, Stream **stream);

/// What a capture may forbid.
typedef enum {
    HAZARD_UNSAFE_CALL,   ///< One that may synchronize, such as cudaMalloc. The mode decides.
    HAZARD_LEGACY_STREAM, ///< Its use, while a stream that it waits for is being captured.
    HAZARD_DEVICE_WAIT,   ///< Waiting for all streams.
} Hazard;

/// Spoils each capture that forbids something, and returns the error if there is one.
cudaError_t capture_check(Hazard hazard);

/// Makes a capture end in failure, and returns `error`.
cudaError_t capture_spoil(struct Capture *capture, cudaError_t error);

/// Adds work to the graph that a stream is capturing.
cudaError_t capture_add(const Stream *stream, const Work *work);

/// Where an event was recorded in a capture. Zeroed, it was not.
typedef struct {
    uint64_t capture;
    size_t node;
} CapturedEvent;

/// Records an event in a stream's capture.
cudaError_t capture_record(const Stream *stream, CapturedEvent *event);

/// Has a stream wait for an event, where one of the two is captured. The stream joins that capture.
cudaError_t capture_wait(Stream *stream, CapturedEvent event);

/// An event's capture, or NULL if that has ended.
struct Capture *capture_of(CapturedEvent event);

/// Counts a call that makes the host wait, and returns the device's error.
cudaError_t note_synchronising(const char *call);

/// Makes the host wait for a stream. A capture on another stream forbids that, except for a copy.
cudaError_t wait_for_stream(cudaStream_t handle, const char *call, bool for_copy);

/// The kernel behind a host function, decoded; or NULL.
Function *kernel_named(const void *on_host);

/// The __device__ variable behind a host variable, or NULL.
Region *variable_named(const void *on_host);

/// Whether a region is a variable. A __managed__ one is managed memory that has a first value.
static inline bool is_variable(const Region *region)
{
    return region->kind == REGION_VARIABLE || region->initial;
}
