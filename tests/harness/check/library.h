/// @file
/// Checks of code that behaves as a library should: it works on the caller's stream, says how much
/// scratch it needs, frees what it allocates, and returns its errors.
#pragma once

#include "check/check.h"

#ifdef __cplusplus
extern "C" {
#endif

/// The stream to give the exercise. It neither waits for the default stream nor holds it up.
cudaStream_t check_stream(void);

/// CHECK_CALL for work on check_stream. It also fails on the default stream, and on a leak.
#define CHECK_STREAM_CALL(call) (check_begin(), check_end_on_stream(call))

/// The second half of CHECK_STREAM_CALL.
void check_end_on_stream(cudaError_t status);

/// For a stand-in called `function`: fails unless the exercise has handed it check_stream.
void expect_callers_stream(const char *function, cudaStream_t stream);

/// Fails unless `call`, in which a stand-in for `function` returns PLANTED_ERROR, returns that too
/// and leaks nothing.
#define CHECK_FAILING_CALL(function, call)                                                         \
    (check_must_fail = true, check_begin(), check_end_failing(function, call))

/// Tells a stand-in that it is called within CHECK_FAILING_CALL.
extern bool check_must_fail;

/// What a stand-in returns when it is made to fail.
#define PLANTED_ERROR cudaErrorLaunchOutOfResources

/// The second half of CHECK_FAILING_CALL.
void check_end_failing(const char *function, cudaError_t status);

/// The last call must have launched one of CUB's or Thrust's kernels. As with require_parallel,
/// only the large cases on the simulator are judged.
void require_library(const char *advice);

/// The calls of an exercise that has CUB's two-call form. Only `function` is set at first.
typedef struct {
    const char *function; ///< Its name.
    void *d_scratch;      ///< Its first argument.
    size_t bytes;         ///< What its second argument points to.
    cudaError_t status;   ///< Receives what it returns.
    size_t needed;        ///< The size that it asked for.
    int phase;            ///< The harness's own.
} TwoCalls;

/// Judges the last call, and prepares the next if there is one:
///
///     for (TwoCalls call = {.function = "sort"}; check_next_call(&call);)
///         call.status = sort(call.d_scratch, &call.bytes, d_in, n, d_out, check_stream());
///
/// The first asks for the size, and must start no work. The last has just so much scratch, at an
/// odd address. CUB must do the work, and nothing may allocate or wait.
bool check_next_call(TwoCalls *call);

#ifdef __cplusplus
}
#endif
