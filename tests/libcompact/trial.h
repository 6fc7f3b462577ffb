/// @file
/// Making a call on guarded buffers, and comparing all that it wrote with the right answer.
#pragma once

#include "call.h"

#ifdef __cplusplus
extern "C" {
#endif

/// A call with its data.
typedef struct {
    Call call;
    uint8_t *items;  ///< On the host.
    uint8_t *flags;  ///< On the host.
    Buffers buffers; ///< On the device.
} Trial;

/// Allocates the buffers, and makes items and flags from the call's seed.
Trial trial_create(Call call);

/// Makes other items and flags.
void trial_reseed(Trial *trial, uint64_t seed);

/// Copies the items and flags to the device, and poisons the outputs.
void trial_upload(const Trial *trial);

/// Waits for the device, and stops the test unless the count, the output and the bytes around it
/// are right. Returns the count.
uint64_t trial_verify(const Trial *trial);

/// Uploads, makes the call, and verifies.
uint64_t trial_run(CompactWorkspace work, const Trial *trial);

/// Makes a graph of what a stream has captured, for cudaGraphExecDestroy to release.
cudaGraphExec_t end_capture(cudaStream_t stream);

/// Likewise for the call alone, on the workspace's stream.
cudaGraphExec_t trial_capture(CompactWorkspace work, const Trial *trial);

/// As trial_run, for a captured call.
void trial_replay(cudaGraphExec_t replay, cudaStream_t stream, const Trial *trial);

/// Frees the buffers.
void trial_destroy(Trial *trial);

/// All of that for one call, with scratch of its own that is no larger than it must be.
uint64_t check_call(Call call);

/// Initialised scratch for the default stream, for cudaFree to release.
CompactWorkspace workspace_for(uint64_t length, size_t item_bytes);

/// Likewise with a non-blocking stream of its own.
CompactWorkspace workspace_on_stream(uint64_t length, size_t item_bytes);

/// Releases that stream and the scratch.
void workspace_destroy(CompactWorkspace work);

/// The first on the simulator, and the second on a GPU.
uint64_t sized(uint64_t on_simulator, uint64_t on_gpu);

/// On the simulator, picks a schedule by a seed, with this many blocks running at once.
void use_schedule(uint64_t seed, unsigned resident_blocks);

/// Waits for the device, and stops the test if the simulator has found a mistake.
void expect_no_findings(void);

#ifdef __cplusplus
}
#endif
