#include "taint.h"

#include "taint_unshared.h"

static Taint *taint_of(Registers *registers, Row row)
{
    if (!registers->taints)
        registers->taints = allocate(registers->function->register_count, sizeof(Taint));
    return &registers->taints[row];
}

void taint_result(Warp *warp, const Instruction *in, unsigned index, unsigned lane, Unknown unknown)
{
    unknown.bits &= in->result_mask;
    if (!unknown.bits)
        return;
    static uint64_t term;
    if (!unknown.origin.term)
        unknown.origin.term = term = term * 0x9e3779b97f4a7c15U + 1;
    Taint *taint = taint_of(&warp->registers, in->results[index]);
    if (!taint->by_lane)
        taint->by_lane = allocate(WARP_LANES, sizeof *taint->by_lane);
    taint->lanes |= lane_bit(lane);
    taint->unset &= ~lane_bit(lane);
    taint->by_lane[lane] = unknown;
}

static void forget_set(const Registers *registers)
{
    for (size_t row = 0; registers->taints && row < registers->function->register_count; row++)
        registers->taints[row].lanes = 0;
}

void taint_start(Warp *warp)
{
    const Function *kernel = launch.plan.kernel;
    forget_set(&warp->registers);
    for (size_t i = 0; i < warp->other_registers.count; i++)
        forget_set(&warp->other_registers.items[i]);
    if (kernel->library_file || settings.options.results_only) // CUB computes with unset items.
        return;
    for (const Instruction *in = kernel->code.items; in < kernel->code.items + kernel->code.count;
         in++)
        for (unsigned i = 0; i < in->result_count; i++) {
            Taint *taint = taint_of(&warp->registers, in->results[i]);
            *taint = (Taint){ALL_LANES, ALL_LANES, in, taint->by_lane};
        }
}

Unknown unknown_in_memory(const Access *access, const uint8_t *states, size_t skip, size_t size)
{
    Unknown unknown = {0};
    for (size_t i = size; states && i-- > 0;) {
        if (states[skip + i] == BYTE_KNOWN)
            continue;
        unknown.bits |= UINT64_C(0xff) << 8 * i;
        unknown.derived |= states[skip + i] == BYTE_DERIVED;
        unknown.origin =
            region_origin(access->region, access->offset + skip + i, access->instruction);
        unknown.via = access_address(access) + skip + i;
    }
    if (size < WORD_BYTES) // The values in a word share an origin.
        unknown.origin.term = 0;
    return unknown;
}

static bool is_wrong_to_store(const Access *access, Unknown unknown)
{
    if (is_library_kernel(launch.plan.kernel)) // Only a result that cannot be followed further.
        return unknown.derived && !access_states(access) &&
               access->instruction->order == ORDER_WEAK;
    return unknown.derived || is_unshared_copy(access, unknown);
}

void taint_memory(const Access *access, size_t skip, size_t size, Unknown unknown)
{
    uint8_t *states = access_states(access);
    unknown.bits &= low_bits(8 * size);
    if (unknown.bits && access->region->kind < REGION_SHARED &&
        is_wrong_to_store(access, unknown)) {
        report_unknown(access->warp, access->instruction, access->lane, unknown, "a stored result");
        unknown.bits = 0;
    }
    for (size_t i = 0; states && i < size; i++) {
        states[skip + i] = BYTE_KNOWN;
        if (unknown.bits >> 8 * i & 0xff) {
            states[skip + i] = unknown.derived ? BYTE_DERIVED : BYTE_COPIED;
            region_set_origin(access->region, access->offset + skip + i, unknown.origin);
        }
    }
}

void taint_transfer(Region *to, size_t to_offset, const Region *from, size_t from_offset,
                    size_t size)
{
    if (to && to_offset == 0)
        to->filled = size;
    if (to && to->states && from && from->states)
        region_copy_states(to, to_offset, from, from_offset, size, NULL);
    else if (to && to->states)
        memset(to->states + to_offset, BYTE_KNOWN, size);
    else if (from && from->states && !settings.options.results_only)
        report_download(from, from_offset, size);
}
