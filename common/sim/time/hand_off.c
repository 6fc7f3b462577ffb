#include "hand_off.h"

#include "memory.h"

#include "sim/ops/memory.h"

enum { TRACKED = 1 << 16, MANY = 8 };

// A block's word may depend on nothing, and a group's on its blocks'. Any more make a chain.
enum { CHAIN = 3 };

typedef struct Write {
    uint64_t address, block;
    int64_t number, hand_offs;
    Picoseconds hidden_until;
    bool can_be_held_up, has_flag;
    uint8_t old[MAX_ACCESS_BYTES];
    struct Write *previous; ///< To the same address.
} Write;

static Write *newest[TRACKED], *last_by_instruction[TRACKED];
static int64_t writes, writes_when_first_polled, grid_barriers;
static uint64_t first_polled, last_block_to_answer, answers_in_a_row;
static bool has_chain;

static Write *newest_at(uint64_t address)
{
    Write *write = newest[slot_for(address, TRACKED)];
    return write && write->address == address ? write : NULL;
}

/// How long after this write the last of those that it stands for can be seen.
static Picoseconds delay_of(const Poller *poller, Picoseconds now, Picoseconds ticket_at)
{
    const Constants *gpu = &model.gpu;
    if (poller->debt.hand_offs + 1 >= CHAIN) // each of them waits for the one before it
        return (model.sms - 1) * (now - poller->debt.asked_at);
    Picoseconds delay = gpu->straggler + dram_wait() * gpu->straggler_queue / gpu->queue;
    // Blocks that wait for others with a ticket in hand come to move in rounds. Each round's polls
    // must then cross all of its blocks, and they meet half way.
    if (ticket_at && ticket_at < poller->polled_at)
        delay += model.sms * (int64_t)launch.resident.count / poller->widest_poll *
                 gpu->atomic_latency / 2;
    return delay;
}

static Write *record(Write write, size_t bytes)
{
    const Region *region = region_holding(as_pointer(write.address));
    Write *kept = memcpy(allocate(1, sizeof write), &write, sizeof write);
    if (region && region_holds(region, write.address, bytes))
        memcpy(kept->old, region->bytes + (write.address - region->base), bytes);
    kept->number = ++writes;
    kept->previous = newest_at(write.address);
    return newest[slot_for(write.address, TRACKED)] = kept;
}

void hand_off_publish(Poller *poller, const Touch *touch, Picoseconds now, Picoseconds ticket_at)
{
    uint64_t first = first_address(touch), block = touch->warp->block->index;
    Write write = {first, block, .hand_offs = poller->debt.hand_offs + 1,
                   now + delay_of(poller, now, ticket_at)};
    write.can_be_held_up = write.hand_offs < CHAIN;
    has_chain |= write.hand_offs >= CHAIN;
    grid_barriers += block == 0 && is_grid_barrier(touch);
    if (write.hand_offs > 1) {
        answers_in_a_row = block == last_block_to_answer ? answers_in_a_row + 1 : 0;
        last_block_to_answer = block;
    }

    // The blocks that the last such word stands for run beside this one, and not before it.
    Write **last = &last_by_instruction[touch->in->id % TRACKED];
    if (write.can_be_held_up && *last && !(*last)->has_flag &&
        (*last)->hidden_until < write.hidden_until) {
        (*last)->hidden_until = write.hidden_until;
        (*last)->can_be_held_up = true;
    }
    *last = poller->published = record(write, touch->bytes);
    FOR_EACH_LANE (lane, touch->lanes) {
        write.address = touch->addresses[lane];
        if (write.address != first)
            record(write, touch->bytes);
    }
}

void hand_off_fence(Poller *poller)
{
    if (poller->published) {
        poller->published->hidden_until = 0;
        poller->published->has_flag = true;
    }
}

/// False sharing: polls hold up a write that is on its way to a line, for each other in that line.
static void hold_up(Write *write, Picoseconds now)
{
    int64_t others = 0;
    uint64_t line = write->address / LINE_BYTES * LINE_BYTES;
    for (uint64_t address = line; address < line + LINE_BYTES; address += WORD_BYTES) {
        const Write *other = address == write->address ? NULL : newest_at(address);
        others += other && (!other->has_flag || other->block != write->block);
    }
    write->hidden_until +=
        (write->hidden_until - now) * others * model.gpu.false_sharing_percent / 100;
    write->can_be_held_up = false;
}

/// Gives a lane the old value if a write is still hidden. Returns the write that it sees, or NULL.
static const Write *show(const Touch *touch, unsigned lane, Picoseconds now)
{
    Write *write = newest_at(touch->addresses[lane]);
    if (write && write->previous && write->previous->hidden_until > now)
        write = write->previous;
    if (!write || write->hidden_until <= now)
        return write;
    if (write->can_be_held_up)
        hold_up(write, now);
    const Instruction *in = touch->in;
    size_t size = type_bytes(in->type);
    for (unsigned i = 0; i < in->vector; i++)
        set_result(touch->warp, in, i, lane,
                   extend(in->type, number_at(write->old + i * size, size)));
    return write->previous;
}

Debt hand_off_poll(Poller *poller, const Touch *touch, Picoseconds now)
{
    // It has waited for a word that sums up all before it, and yet goes on to others.
    bool ignores_chain = poller->debt.hand_offs >= CHAIN &&
                         now - poller->polled_at >= model.gpu.atomic_latency &&
                         poller->polled_address != first_address(touch);
    Debt debt = {0};
    FOR_EACH_LANE (lane, touch->lanes) {
        const Write *seen = show(touch, lane, now);
        bool follows_flag = seen && seen->has_flag && poller->debt.asked_at;
        debt = joint(debt, (Debt){follows_flag ? poller->debt.asked_at : now,
                                  .hand_offs = seen ? seen->hand_offs : 0});
        first_polled = first_polled || !seen ? first_polled : seen->address;
        if (seen && seen->address == first_polled && 2 * seen->number < writes && !seen->has_flag &&
            (!has_chain || ignores_chain))
            writes_when_first_polled = writes;
    }
    *poller =
        (Poller){joint(poller->debt, debt), now, first_address(touch),
                 .widest_poll = latest(poller->widest_poll, __builtin_popcount(touch->lanes))};
    return debt;
}

Debt hand_off_await(const Touch *touch, Moment *done)
{
    const Write *write = newest_at(first_address(touch));
    if (!write)
        return (Debt){0};
    Picoseconds wait = latest(write->hidden_until - done->at, 0);
    done->at += wait;
    done->chained += wait;
    return (Debt){done->at - model.gpu.atomic_latency, .hand_offs = write->hand_offs};
}

const char *hand_offs_unknown(void)
{
    if (grid_barriers > MANY)
        return "the model is not validated for many barriers across the grid";
    if (launch.plan.cooperative)
        return NULL;
    if (writes_when_first_polled > writes / 4 * 3)
        return "the last blocks still poll the first, so the work outgrows the input";
    if (answers_in_a_row > MANY && !has_chain && volume(launch.plan.grid) > 1)
        return "one block answers all the others, and here it has only one SM's to answer";
    return NULL;
}
