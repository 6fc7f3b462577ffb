// Compiled for per-thread default streams, so a NULL stream must be this thread's own. The legacy
// stream cannot be captured, and using it would spoil the capture.
#include "tests.h"

#include <compact/compact.cuh>

namespace {

struct IsPositive {
    __device__ bool operator()(int32_t item) const { return item > 0; }
};

} // namespace

// Every function is called, and the last gives the result that the trial expects.
static void call_each(CompactWorkspace work, const Trial &trial)
{
    Buffers buffers = trial.buffers;
    CompactTest test = trial.call.test;
    CompactFilter filter = {COMPACT_BY_TEST, test, 0, nullptr, {}};
    CompactInput none = {buffers.in, 0, sizeof(int32_t)};
    CompactOutput out = {buffers.out, trial.call.length, buffers.count};
    CompactColumn column = {buffers.in, buffers.out, sizeof(int32_t)};
    EXPECT_OK(compact_init(work));
    EXPECT_OK(compact_select(work, none, test, out));
    EXPECT_OK(compact_select_flagged(work, none, buffers.flags, out));
    EXPECT_OK(compact_select_masked(work, none, {buffers.flags, 0, 0}, out));
    EXPECT_OK(compact_select_indirect(work, none, buffers.live, filter, out));
    EXPECT_OK(compact_select_columns(work, {&column, 1, 0, nullptr}, filter, 0, buffers.count));
    EXPECT_OK(compact_indices(work, none, test, out));
    EXPECT_OK(compact_indices_by(work, none, filter, out));
    EXPECT_OK(compact_count(work, none, test, buffers.count));
    EXPECT_OK(compact_partition(work, none, test, out));
    EXPECT_OK(compact_partition_copy(work, none, filter, out, {}));
    EXPECT_OK(compact_unique(work, none, {COMPACT_INT32, 0, nullptr, 0}, out));
    EXPECT_OK(
        compact_select_if(work, (const int32_t *)buffers.in, trial.call.length, IsPositive{}, out));
}

void test_per_thread(void)
{
    Trial trial = trial_create(plain_call(SELECT, 5000, sizeof(int32_t)));
    CompactWorkspace work = workspace_for(5000, sizeof(int32_t));
    CUDA_CHECK(cudaDeviceSynchronize());

    CUDA_CHECK(cudaStreamBeginCapture(nullptr, cudaStreamCaptureModeGlobal));
    call_each(work, trial);
    cudaGraphExec_t replay = end_capture(cudaStreamPerThread);
    trial_replay(replay, cudaStreamPerThread, &trial);

    CUDA_CHECK(cudaGraphExecDestroy(replay));
    CUDA_CHECK(cudaFree(work.scratch));
    trial_destroy(&trial);
}
