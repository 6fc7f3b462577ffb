// Chooses the kernel for a request that has runs.
#include "heads.cuh"
#include "runs.cuh"

#include <compact/detail/launch.cuh>

using namespace compact_detail;

CompactStatus compact_queue_runs(CompactWorkspace work, const CompactRequest *request)
{
    CompactInput in = request->in;
    CompactRuns runs = *request->runs;
    KeyEquality equality;
    CompactLaunch launch;
    CompactStatus status = compact_key_equality(&runs, in.item_bytes, &equality);
    if (status == COMPACT_OK)
        status = compact_plan(work, request, &launch);
    if (status != COMPACT_OK)
        return status;

    Heads heads = {equality, {in, runs.type, runs.offset}};
    auto queue_runs = [&](auto mover) {
        return queue(work, launch,
                     RunMover<decltype(mover)>{mover, runs.lengths, (unsigned)runs.length_bytes});
    };
    if (launch.mover == COMPACT_GATHER)
        return queue_runs(
            RecordHeads{{{heads}, 1, {{in.items, request->out.items, in.item_bytes}}}});
    return in.item_bytes == 1   ? queue_runs(NumberHeads<1>{{heads}})
           : in.item_bytes == 2 ? queue_runs(NumberHeads<2>{{heads}})
           : in.item_bytes == 4 ? queue_runs(NumberHeads<4>{{heads}})
                                : queue_runs(NumberHeads<8>{{heads}});
}
