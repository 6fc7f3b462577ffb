// Warp intrinsics wait until each live lane of their mask has reached one of the same kind with the
// same mask. It need not be the same instruction.
#include "intrinsic.h"

#include "sim/check/order.h"
#include "sim/check/stop.h"
#include "sim/check/taint.h"
#include "sim/exec/warp.h"

static LaneMask lanes_waiting_with(const Warp *warp, const Thread *first)
{
    LaneMask group = 0;
    FOR_EACH_LANE (lane, warp->in_intrinsic & first->named_lanes) {
        const Thread *thread = &warp->threads[lane];
        if (thread->waits_at->opcode == first->waits_at->opcode &&
            thread->named_lanes == first->named_lanes)
            group |= lane_bit(lane);
    }
    return group;
}

static void complete(Warp *warp, LaneMask group)
{
    const Instruction *in = warp->threads[first_lane(group)].waits_at;
    Intrinsic intrinsic = (Intrinsic)in->opcode->variant;
    in->site->counts.shuffles += intrinsic <= SHUFFLE_INDEX;
    in->site->counts.votes += intrinsic >= VOTE_BALLOT && intrinsic <= REDUCE_XOR;
    if (intrinsic == SYNC_WARP) // The others order no memory.
        order_lanes(warp, group);
    else
        exchange(warp, group, intrinsic);
    warp->in_intrinsic &= ~group;
    if (group & ~warp->active)
        warp_regroup(warp);
}

void settle_intrinsics(Warp *warp)
{
    for (LaneMask left = warp->in_intrinsic; left;) {
        const Thread *first = &warp->threads[first_lane(left)];
        LaneMask group = lanes_waiting_with(warp, first);
        left &= ~group;
        if (group == (first->named_lanes & warp->live))
            complete(warp, group);
    }
}

/// The lane that a shuffle reads, or WARP_LANES if that is outside the lane's segment.
static uint8_t shuffle_source(const Warp *warp, const Instruction *in, unsigned lane)
{
    int own = (int)lane, step = (int)(source(warp, in, 1, lane) % WARP_LANES);
    uint64_t bounds = source(warp, in, 2, lane);
    int segment = (int)(bounds >> 8 & 31), edge = (own & segment) | ((int)(bounds & 31) & ~segment);
    if (in->opcode->variant == SHUFFLE_UP)
        return own - step >= edge ? (uint8_t)(own - step) : WARP_LANES;
    int other = in->opcode->variant == SHUFFLE_DOWN  ? own + step
                : in->opcode->variant == SHUFFLE_XOR ? own ^ step
                                                     : (own & segment) | (step & ~segment);
    return other <= edge ? (uint8_t)other : WARP_LANES;
}

static _Noreturn void stop_outside_mask(const Warp *warp, const Instruction *in, LaneMask lanes)
{
    stop_kernel(&(Report){
        .kind = SIM_OUTSIDE_MASK,
        .site = in->site,
        .what = phrase("a warp intrinsic's mask, 0x%08x, leaves out a lane that calls it",
                       warp->threads[first_lane(lanes)].named_lanes),
        .details = {phrase("called by %s", name_threads(warp, lanes).text)},
        .fix = "name every lane that makes the call, or let only the named lanes make it",
    });
}

static void arrive(Warp *warp, const Instruction *in, LaneMask lanes)
{
    Row mask = last_source(in);
    bool shuffles = in->opcode->variant <= SHUFFLE_INDEX;
    require_known(warp, in, mask, lanes, "a warp intrinsic's mask");
    require_known(warp, in, in->sources[1], shuffles ? lanes : 0, "a shuffle's lane");

    LaneMask outside = 0;
    FOR_EACH_LANE (lane, lanes) {
        Thread *thread = &warp->threads[lane];
        thread->waits_at = in;
        thread->named_lanes = (LaneMask)operand(warp, mask)->lane[lane];
        thread->offer = source(warp, in, 0, lane);
        thread->offer_unknown = unknown_in(warp, in->sources[0], lane);
        if (shuffles)
            thread->source_lane = shuffle_source(warp, in, lane);
        outside |= lane_bit(lane) & ~thread->named_lanes;
    }
    if (outside)
        stop_outside_mask(warp, in, outside);

    warp->in_intrinsic |= lanes;
    settle_intrinsics(warp);
    if (lanes & warp->in_intrinsic)
        warp_park(warp, lanes & warp->in_intrinsic, in, in + 1);
}

static void active_mask(Warp *warp, const Instruction *in, LaneMask lanes)
{
    FOR_EACH_LANE (lane, lanes)
        set_result(warp, in, 0, lane, lanes);
}

const Opcode INTRINSIC_OPCODES[] = {
    {"shfl.sync.up", TYPE_INTEGER, 0, arrive, NULL, SHUFFLE_UP},
    {"shfl.sync.down", TYPE_INTEGER, 0, arrive, NULL, SHUFFLE_DOWN},
    {"shfl.sync.bfly", TYPE_INTEGER, 0, arrive, NULL, SHUFFLE_XOR},
    {"shfl.sync.idx", TYPE_INTEGER, 0, arrive, NULL, SHUFFLE_INDEX},
    {"vote.sync.ballot", TYPE_INTEGER, 0, arrive, NULL, VOTE_BALLOT},
    {"vote.sync.any", TYPE_INTEGER, 0, arrive, NULL, VOTE_ANY},
    {"vote.sync.all", TYPE_INTEGER, 0, arrive, NULL, VOTE_ALL},
    {"vote.sync.uni", TYPE_INTEGER, 0, arrive, NULL, VOTE_UNIFORM},
    {"match.sync.any", TYPE_INTEGER, 0, arrive, NULL, MATCH_ANY},
    {"match.sync.all", TYPE_INTEGER, 0, arrive, NULL, MATCH_ALL},
    {"redux.sync.add", TYPE_INTEGER, 0, arrive, NULL, REDUCE_ADD},
    {"redux.sync.min", TYPE_INTEGER, 0, arrive, NULL, REDUCE_MIN},
    {"redux.sync.max", TYPE_INTEGER, 0, arrive, NULL, REDUCE_MAX},
    {"redux.sync.and", TYPE_INTEGER, 0, arrive, NULL, REDUCE_AND},
    {"redux.sync.or", TYPE_INTEGER, 0, arrive, NULL, REDUCE_OR},
    {"redux.sync.xor", TYPE_INTEGER, 0, arrive, NULL, REDUCE_XOR},
    {"elect.sync", TYPE_NONE, 0, arrive, NULL, ELECT},
    {"bar.warp.sync", TYPE_NONE, NO_RESULT, arrive, NULL, SYNC_WARP},
    {"activemask", TYPE_INTEGER, 0, active_mask, NULL, 0},
    {0},
};
