// A warp has one set of registers for each function that it has entered.
#include "warp.h"

#include "sim/check/observe.h"
#include "sim/check/taint.h"

void registers_select(Warp *warp, const Function *function)
{
    Registers current = warp->registers;
    if (current.function == function)
        return;
    for (size_t i = 0; i < warp->other_registers.count; i++) {
        if (warp->other_registers.items[i].function == function) {
            warp->registers = warp->other_registers.items[i];
            warp->other_registers.items[i] = current;
            return;
        }
    }
    if (current.function)
        APPEND(warp->other_registers, current);
    warp->registers =
        (Registers){function, allocate(function->register_count, sizeof(Lanes)), NULL};
}

static uint64_t coordinate(uint64_t flat, Shape shape, uint64_t axis)
{
    if (flat < shape.axis[0]) // The usual case, which needs no division.
        return axis == 0 ? flat : 0;
    for (uint64_t i = 0; i < axis; i++)
        flat /= shape.axis[i];
    return flat % shape.axis[axis];
}

static uint64_t lanes_that_compare(uint64_t comparison, unsigned lane)
{
    LaneMask below = lane_bit(lane) - 1, own = lane_bit(lane);
    return (comparison & LESS ? below : 0) | (comparison & EQUAL ? own : 0) |
           (comparison & GREATER ? ~(below | own) : 0);
}

static uint64_t special_value(const Warp *warp, const Special *special, unsigned lane)
{
    const LaunchPlan *plan = &launch.plan;
    switch (special->kind) {
    case SPECIAL_THREAD_INDEX:
        return coordinate(warp->index * WARP_LANES + lane, plan->block, special->argument);
    case SPECIAL_BLOCK_SIZE:
        return plan->block.axis[special->argument];
    case SPECIAL_BLOCK_INDEX:
        return coordinate(warp->block->index, plan->grid, special->argument);
    case SPECIAL_GRID_SIZE:
        return plan->grid.axis[special->argument];
    case SPECIAL_LANE:
        return lane;
    case SPECIAL_LANE_MASK:
        return lanes_that_compare(special->argument, lane);
    case SPECIAL_WARP:
        return warp->index;
    case SPECIAL_MULTIPROCESSOR:
        return warp->block->multiprocessor;
    case SPECIAL_DYNAMIC_SHARED_BYTES:
        return plan->dynamic_shared_bytes;
    case SPECIAL_GRID_BARRIER:
        return launch.grid_barrier ? (uint32_t)(launch.grid_barrier->base >> special->argument) : 0;
    case SPECIAL_FRAME_ADDRESS:
        break;
    }
    return LOCAL_WINDOW + warp->threads[lane].frame_base + special->argument;
}

static void make_frame(Thread *thread, const Function *function)
{
    if (!thread->stack)
        thread->stack = region_create_private(REGION_LOCAL, LOCAL_WINDOW, 0, "local memory");
    region_resize(thread->stack, thread->frame_base); // An earlier call's variables are gone.
    region_resize(thread->stack, thread->frame_base + function->frame_bytes);
}

void registers_enter(Warp *warp, const Function *function, LaneMask lanes)
{
    registers_select(warp, function);
    FOR_EACH_LANE (lane, function->frame_bytes ? lanes : 0)
        make_frame(&warp->threads[lane], function);
    for (size_t i = 0; i < function->specials.count; i++) {
        const Special *special = &function->specials.items[i];
        FOR_EACH_LANE (lane, lanes)
            warp->registers.values[special->row].lane[lane] = special_value(warp, special, lane);
    }
}

void set_awaited_result(Warp *warp, unsigned lane, unsigned index, uint64_t value, Unknown unknown)
{
    const Instruction *in = warp->threads[lane].waits_at;
    const Function *running = warp->registers.function;
    if (follower && index == 0)
        follow_lanes(warp, in, warp->in_intrinsic & lane_bit(lane), &value);
    registers_select(warp, in->function);
    set_result(warp, in, index, lane, value);
    if (unknown.bits)
        taint_result(warp, in, index, lane, unknown);
    registers_select(warp, running);
}

static void free_set(Registers registers)
{
    for (size_t row = 0; registers.taints && row < registers.function->register_count; row++)
        free(registers.taints[row].by_lane);
    free(registers.taints);
    free(registers.values);
}

void registers_free(Warp *warp)
{
    free_set(warp->registers);
    for (size_t i = 0; i < warp->other_registers.count; i++)
        free_set(warp->other_registers.items[i]);
    free(warp->other_registers.items);
}
