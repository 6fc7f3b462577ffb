#include "path.h"

void path_add_round_trip(Warp *warp, const Instruction *in)
{
    in->site->counts.round_trips++;
    warp->path.round_trips++;
    warp->loading = false;
}

void path_note_access(const Access *access)
{
    Warp *warp = access->warp;
    const Instruction *in = access->instruction;
    bool *in_flight = access->async ? &warp->copying : &warp->loading;
    if (order_includes(in->order, ORDER_RELEASE)) // It waits for the earlier stores.
        path_add_round_trip(warp, in);
    if (access->kind != SIM_STORE && !*in_flight)
        path_add_round_trip(warp, in);
    *in_flight = access->kind == SIM_LOAD && !order_includes(in->order, ORDER_ACQUIRE);
}

static SimPath longer(SimPath a, SimPath b)
{
    return (SimPath){larger(a.issue_slots, b.issue_slots), larger(a.round_trips, b.round_trips)};
}

void path_meet(Block *block, const Barrier *barrier)
{
    SimPath slowest = {0};
    for (unsigned i = 0; i < launch.block_warps; i++)
        if (barrier->arrived[i])
            slowest = longer(slowest, block->warps[i].path);
    for (unsigned i = 0; i < launch.block_warps; i++) {
        if (barrier->waiting[i]) {
            block->warps[i].path = slowest;
            block->warps[i].loading = false;
        }
    }
}

void path_end_block(const Block *block)
{
    SimPath slowest = {0};
    for (unsigned i = 0; i < launch.block_warps; i++)
        slowest = longer(slowest, block->warps[i].path);
    launch.critical_path.issue_slots += slowest.issue_slots;
    launch.critical_path.round_trips += slowest.round_trips;
}
