// Every kernel's tiles fit the scratch and the device, whatever the items' size and number.
#include "tests.h"

#include <compact/detail/plan.h>

enum { SCRATCH = 1, COUNT_WORD, INPUT, FLAGS, OUTPUT };

// Planning touches no memory, so the buffers are only addresses, a terabyte apart.
static void *address_of(uintptr_t buffer, unsigned offset)
{
    return (void *)(buffer * COMPACT_MAX_BYTES + offset); // NOLINT(performance-no-int-to-ptr)
}

static CompactKernel plan_on(cudaStream_t stream, CompactRequest request)
{
    size_t bytes = compact_scratch_bytes(request.in.length, request.in.item_bytes);
    CompactPlan plan;
    EXPECT_OK(
        compact_plan((CompactWorkspace){address_of(SCRATCH, 0), bytes, stream}, &request, &plan));
    EXPECT(plan.tiles <= plan.state_capacity && plan.shared_bytes <= plan.shared_limit);
    return plan.kernel;
}

static void check_plan(CompactRequest request)
{
    plan_on(NULL, request);
}

// Nothing would refuse a captured grid that cannot be resident.
static void check_captured_plan(void)
{
    CompactRequest request = {.in = {address_of(INPUT, 0), 100000, 4},
                              .out = {address_of(OUTPUT, 0), 100000, address_of(COUNT_WORD, 0)}};
    cudaStream_t stream = NULL;
    cudaGraph_t graph = NULL;
    CUDA_CHECK(cudaStreamCreate(&stream));
    EXPECT(plan_on(stream, request) == COMPACT_PERSISTENT);
    CUDA_CHECK(cudaStreamBeginCapture(stream, cudaStreamCaptureModeGlobal));
    EXPECT(plan_on(stream, request) == COMPACT_NUMBERS);
    CUDA_CHECK(cudaStreamEndCapture(stream, &graph));
    CUDA_CHECK(cudaGraphDestroy(graph));
    CUDA_CHECK(cudaStreamDestroy(stream));
}

static void check_plans(uint64_t length, size_t item_bytes, unsigned offset)
{
    CompactInput in = {address_of(INPUT, offset), length, item_bytes};
    CompactOutput out = {address_of(OUTPUT, 0), length, address_of(COUNT_WORD, 0)};
    CompactFilter flags = {COMPACT_BY_FLAGS, .flags = address_of(FLAGS, 0)};
    check_plan((CompactRequest){in, out, .action = COMPACT_WRITE_KEPT});
    check_plan((CompactRequest){in, out, .action = COMPACT_WRITE_INDICES});
    check_plan((CompactRequest){in, out, .ticketed = true});
    check_plan((CompactRequest){in, out, .filter = &flags});
    if (item_bytes <= COMPACT_MAX_COLUMN_BYTES) {
        CompactTable table = {&(CompactColumn){in.items, out.items, item_bytes}, 1, length, NULL};
        check_plan((CompactRequest){in, out, .filter = &flags, .table = &table});
    }
    out.items = address_of(INPUT, offset);
    check_plan((CompactRequest){in, out, .action = COMPACT_WRITE_KEPT});
}

void test_plans(void)
{
    check_captured_plan();
    for (size_t item_bytes = 1; item_bytes < 40000; item_bytes += item_bytes / 256 + 1)
        for (uint64_t n = 1; n * item_bytes < COMPACT_MAX_BYTES / 8; n += n / 2 + 1) {
            check_plans(n, item_bytes, 0);
            check_plans(n, item_bytes, 127);
        }
}
