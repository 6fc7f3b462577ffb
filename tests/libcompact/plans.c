// Every mover's tiles fit the scratch and the device, whatever the items' size and number.
#include "tests.h"

#include <compact/detail/plan.h>

enum { SCRATCH = 1, COUNT_WORD, INPUT, FLAGS, OUTPUT, LENGTHS };

// Planning touches no memory, so the buffers are only addresses, a terabyte apart.
static void *address_of(uintptr_t buffer, unsigned offset)
{
    return (void *)(buffer * COMPACT_MAX_BYTES + offset); // NOLINT(performance-no-int-to-ptr)
}

static void check_plan(CompactRequest request)
{
    size_t bytes = compact_scratch_bytes(request.in.length, request.in.item_bytes);
    CompactLaunch launch;
    EXPECT_OK(
        compact_plan((CompactWorkspace){address_of(SCRATCH, 0), bytes, NULL}, &request, &launch));
    const CompactPlan *plan = &launch.plan;
    EXPECT(plan->tiles.count <= plan->scratch.tiles && launch.shared_bytes <= launch.shared_limit);
    EXPECT(plan->workers >= 1 && plan->workers <= COMPACT_WORKERS);

    // A length on the device is cut again, for the same grid.
    for (uint64_t length = request.in.length; length > 0; length = length * 2 / 5) {
        CompactTiles tiles = compact_cut(plan, length, launch.blocks);
        EXPECT(tiles.count <= plan->scratch.tiles && tiles.count <= tiles.rounds * launch.blocks);
        EXPECT(tiles.length <= plan->tiles.length && tiles.rounds <= plan->tiles.rounds);
    }
}

static void check_plans(uint64_t length, size_t item_bytes, unsigned offset)
{
    CompactInput in = {address_of(INPUT, offset), length, item_bytes};
    CompactOutput out = {address_of(OUTPUT, 0), length, address_of(COUNT_WORD, 0)};
    CompactFilter flags = {COMPACT_BY_FLAGS, .flags = address_of(FLAGS, 0)};
    check_plan((CompactRequest){in, out, .action = COMPACT_WRITE_KEPT});
    check_plan((CompactRequest){in, out, .action = COMPACT_WRITE_INDICES});
    check_plan((CompactRequest){in, out, .action = COMPACT_WRITE_ALL});
    check_plan((CompactRequest){in, out, .filter = &flags});
    if (item_bytes == 1)
        check_plan((CompactRequest){in, out, COMPACT_WRITE_INDICES, .filter = &flags});
    if (item_bytes <= COMPACT_MAX_COLUMN_BYTES) {
        CompactTable table = {&(CompactColumn){in.items, out.items, item_bytes}, 1, length, NULL};
        check_plan((CompactRequest){in, out, .filter = &flags, .table = &table});
        CompactType types[] = {[2] = COMPACT_INT16, [4] = COMPACT_INT32, [8] = COMPACT_INT64};
        CompactRuns runs = {types[item_bytes <= 8 ? item_bytes : 1], 0, address_of(LENGTHS, 0), 8};
        check_plan((CompactRequest){in, out, .runs = &runs});
    }
    out.items = address_of(INPUT, offset);
    check_plan((CompactRequest){in, out, .action = COMPACT_WRITE_KEPT});
}

void test_plans(void)
{
    for (size_t item_bytes = 1; item_bytes < 40000; item_bytes += item_bytes / 256 + 1)
        for (uint64_t n = 1; n * item_bytes < COMPACT_MAX_BYTES / 8; n += n / 2 + 1) {
            check_plans(n, item_bytes, 0);
            check_plans(n, item_bytes, 127);
        }
}
