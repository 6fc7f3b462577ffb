// Selects in one graph, each of which takes its length from the one before, on the device.
#include "buffers.h"
#include "inputs.h"
#include "tests.h"

static CompactFilter having_bits(unsigned bits)
{
    return (CompactFilter){
        .test = {COMPACT_UINT32, .op = COMPACT_ALL_BITS, .value = compact_uint(bits)}};
}

// Keeps the items that have bit 0, then in place those with bit 1, and then those with bit 2.
static void queue_chain(CompactWorkspace work, const Trial *trial, void *d_middle,
                        uint64_t *d_counts)
{
    uint64_t n = trial->call.length;
    Buffers ends = trial->buffers;
    EXPECT_OK(compact_select(work, (CompactInput){ends.in, n, 4}, having_bits(1).test,
                             (CompactOutput){d_middle, n, d_counts}));
    EXPECT_OK(compact_select_indirect(work, (CompactInput){d_middle, n, 4}, d_counts,
                                      having_bits(2), (CompactOutput){d_middle, n, d_counts + 1}));

    // The key's own column is left out.
    const CompactColumn columns[] = {{d_middle, NULL, 4}, {d_middle, ends.out, 4}};
    EXPECT_OK(compact_select_columns(work, (CompactTable){columns, 2, n, d_counts + 1},
                                     having_bits(4), n, ends.count));
}

// The result is that of one select by all three bits.
void test_chain(void)
{
    uint64_t n = sized(40000, 5000000);
    Call call = plain_call(SELECT, n, 4);
    call.test = having_bits(7).test;
    Trial trial = trial_create(call);
    void *d_middle = device_alloc("middle", n, 4);
    uint64_t *d_counts = device_alloc("counts", 2, sizeof *d_counts);
    CompactWorkspace work = workspace_on_stream(n, 8);
    CUDA_CHECK(cudaStreamBeginCapture(work.stream, cudaStreamCaptureModeGlobal));
    queue_chain(work, &trial, d_middle, d_counts);
    cudaGraphExec_t replay = end_capture(work.stream);

    // The bits that the items may have. Without bit 0, the first select keeps nothing.
    static const uint32_t ALLOWED[] = {~0U, ~1U, 0xffff};
    for (size_t turn = 0; turn < COUNT_OF(ALLOWED); turn++) {
        for (uint64_t i = 0; i < n; i++)
            ((uint32_t *)trial.items)[i] = (uint32_t)input_bits(ALLOWED[turn], i) & ALLOWED[turn];
        trial_replay(replay, work.stream, &trial);
    }

    CUDA_CHECK(cudaGraphExecDestroy(replay));
    DEVICE_FREE(d_middle, d_counts);
    workspace_destroy(work);
    trial_destroy(&trial);
}
