// Selects in one graph, each of which takes its length from the one before, on the device.
#include "buffers.h"
#include "inputs.h"
#include "tests.h"

#include <stdlib.h>

typedef struct {
    uint64_t length;
    uint32_t *d_in, *d_middle, *d_out;
    uint64_t *d_counts;
} Chain;

static CompactFilter having_bit(unsigned bit)
{
    return (CompactFilter){
        .test = {COMPACT_UINT32, .op = COMPACT_ALL_BITS, .value = compact_uint(1U << bit)}};
}

// Keeps the items that have bit 0, then in place those with bit 1, and then those with bit 2.
static void queue_chain(CompactWorkspace work, Chain chain)
{
    uint64_t n = chain.length;
    EXPECT_OK(compact_select(work, (CompactInput){chain.d_in, n, 4}, having_bit(0).test,
                             (CompactOutput){chain.d_middle, n, chain.d_counts}));
    EXPECT_OK(compact_select_indirect(work, (CompactInput){chain.d_middle, n, 4}, chain.d_counts,
                                      having_bit(1),
                                      (CompactOutput){chain.d_middle, n, chain.d_counts + 1}));

    // The key's own column is left out.
    const CompactColumn columns[] = {{chain.d_middle, NULL, 4}, {chain.d_middle, chain.d_out, 4}};
    EXPECT_OK(compact_select_columns(work, (CompactTable){columns, 2, n, chain.d_counts + 1},
                                     having_bit(2), n, chain.d_counts + 2));
}

// Only the items' bits in `allowed` may be set.
static void check_replay(cudaGraphExec_t replay, cudaStream_t stream, Chain chain, uint32_t allowed)
{
    uint32_t *items = host_alloc(chain.length, sizeof *items);
    for (uint64_t i = 0; i < chain.length; i++)
        items[i] = (uint32_t)input_bits(allowed, i) & allowed;
    CUDA_CHECK(cudaMemcpyAsync(chain.d_in, items, chain.length * 4, cudaMemcpyDefault, stream));
    CUDA_CHECK(cudaGraphLaunch(replay, stream));
    CUDA_CHECK(cudaStreamSynchronize(stream));

    uint64_t *count = device_download(chain.d_counts + 2, 1, sizeof *count);
    uint32_t *out = device_download(chain.d_out, *count, sizeof *out);
    uint64_t kept = 0;
    for (uint64_t i = 0; i < chain.length; i++)
        if (items[i] % 8 == 7)
            EXPECT(kept < *count && out[kept++] == items[i]);
    EXPECT(kept == *count);
    free(items);
    free(count);
    free(out);
}

void test_chain(void)
{
    uint64_t n = sized(40000, 5000000);
    Chain chain = {n, device_alloc("in", n, 4), device_alloc("middle", n, 4),
                   device_alloc("out", n, 4), device_alloc("counts", 3, sizeof(uint64_t))};
    CompactWorkspace work = workspace_for(n, 8);
    CUDA_CHECK(cudaStreamCreate(&work.stream));

    cudaGraph_t graph = NULL;
    cudaGraphExec_t replay = NULL;
    CUDA_CHECK(cudaStreamBeginCapture(work.stream, cudaStreamCaptureModeGlobal));
    queue_chain(work, chain);
    CUDA_CHECK(cudaStreamEndCapture(work.stream, &graph));
    CUDA_CHECK(cudaGraphInstantiate(&replay, graph, 0));
    check_replay(replay, work.stream, chain, ~0U);
    check_replay(replay, work.stream, chain, ~1U); // The first select keeps nothing.
    check_replay(replay, work.stream, chain, 0xffff);

    CUDA_CHECK(cudaGraphExecDestroy(replay));
    CUDA_CHECK(cudaGraphDestroy(graph));
    CUDA_CHECK(cudaStreamDestroy(work.stream));
    void *buffers[] = {chain.d_in, chain.d_middle, chain.d_out, chain.d_counts, work.scratch};
    for (size_t i = 0; i < sizeof buffers / sizeof *buffers; i++)
        CUDA_CHECK(cudaFree(buffers[i]));
}
