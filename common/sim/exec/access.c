#include "access.h"

#include "sim/check/overflow.h"
#include "sim/check/stop.h"
#include "sim/check/taint.h"

#include <inttypes.h>
#include <sys/mman.h>
#include <unistd.h>

enum {
    NULL_PAGE_BYTES = 1 << 20,
    NEARBY_BYTES = 1 << 20, ///< Further from a buffer, an address may have strayed from any other.
};

uint64_t address_in_lane(const Warp *warp, const Address *address, unsigned lane)
{
    uint64_t sum = operand(warp, address->base)->lane[lane] + address->offset;
    return address->space == SPACE_SHARED ? SHARED_WINDOW + (uint32_t)sum : sum;
}

static _Noreturn void stop_at(const Access *access, SimFindingKind kind, Phrase what,
                              const char *fix)
{
    stop_kernel(&(Report){
        .kind = kind,
        .site = access->instruction->site,
        .what = phrase("%s of %s", name_access_kind(access->kind), what.text),
        .details = {phrase("by %s", name_threads(access->warp, lane_bit(access->lane)).text)},
        .fix = fix,
        .region = access->region,
        .write = access->kind != SIM_LOAD,
    });
}

static void stop_if_overflowed(const Access *access, Phrase what)
{
    const Instruction *overflow = overflow_behind(access);
    if (overflow)
        stop_at(access, SIM_OUT_OF_BOUNDS,
                phrase("%s, by an index that overflowed at %s", what.text,
                       name_site(overflow->site).text),
                "an int turns negative past 2^31 - 1: compute the index in size_t");
}

static _Noreturn void stop_outside_memory(Access *access, uint64_t address)
{
    access->region = NULL; // the nearest is too far away to be the one that was meant
    Phrase far = phrase("an address far outside every buffer");
    if (address < NULL_PAGE_BYTES)
        stop_at(access, SIM_OUT_OF_BOUNDS, phrase("a null pointer, at byte %" PRIu64, address),
                "allocate the buffer with cudaMalloc, and check that call's result");
    stop_if_overflowed(access, far);
    bool is_mapped = msync(as_pointer(address & -(uint64_t)getpagesize()), 1, MS_ASYNC) == 0;
    if (!is_mapped || (address >= FUNCTION_WINDOW && address < DEVICE_WINDOW_END))
        stop_at(access, SIM_OUT_OF_BOUNDS, far, NULL);
    stop_at(access, SIM_HOST_POINTER, phrase("memory that is not the device's"),
            "give kernels pointers from cudaMalloc, and move data with cudaMemcpy");
}

/// An overrun may be the fault of the index or of the size, so most get no advice.
static const char *mend_overrun(const Access *access, uint64_t address)
{
    const Region *region = access->region;
    const Warp *warp = access->warp;
    uint64_t threads = volume(launch.plan.block), size = region->size, items = size / access->size;
    bool by_thread =
        (address - region->base) / access->size ==
        warp->block->index * threads + (uint64_t)warp->index * WARP_LANES + access->lane;
    bool size_is_count = access->size > 1 && has_argument(size) && !has_argument(items);
    if (region->kind < REGION_SHARED && size_is_count)
        return "cudaMalloc takes bytes: multiply the number of items by the size of one";
    if (region->kind < REGION_SHARED && by_thread && has_argument(items) &&
        warp->active >> access->lane > 1)
        return "the grid has more threads than items: test the index against the length";
    if (region->kind != REGION_SHARED)
        return NULL;
    if (by_thread && warp->block->index > 0 && items >= threads)
        return "each block has its own shared array: index it by threadIdx.x, not across the grid";
    if (region->base - SHARED_WINDOW >= SHARED_STRETCH) // It is not DYNAMIC_SHARED.
        return NULL;
    if (size == 0)
        return "the launch gives no dynamic shared memory: pass its size as the third argument, "
               "<<<blocks, threads, bytes>>>";
    if (size_is_count || (access->size > 1 && items < threads &&
                          (size % threads <= 1 || size == launch.block_warps)))
        return "the launch's third argument is in bytes: multiply the number of items by the size "
               "of one";
    return NULL;
}

static _Noreturn void stop_outside_region(Access *access, uint64_t address)
{
    const Region *region = access->region;
    if (in_window(address, SHARED_WINDOW) && pointer_was_not_shared(access)) {
        access->region = NULL;
        stop_at(
            access, SIM_OUT_OF_BOUNDS,
            phrase(
                "a variable that is not in shared memory, by an instruction that needs it there"),
            "declare it __shared__, as an mbarrier or an asynchronous copy's destination must be");
    }
    if (!region || address - (region->base - NEARBY_BYTES) > 2 * (region->size + NEARBY_BYTES))
        stop_outside_memory(access, address);
    Phrase place = name_place(region, address, access->size);
    if (region->freed)
        stop_at(access, SIM_USE_AFTER_FREE, phrase("%s, which was freed", place.text),
                "call cudaFree only after the last kernel that uses the buffer");
    if (address < region->base) {
        place = phrase("%s, before its %zu bytes", place.text, region->size);
        stop_if_overflowed(access, place);
        stop_at(access, SIM_OUT_OF_BOUNDS, place,
                "the index is negative: test it against 0, or correct it");
    }
    stop_at(access, SIM_OUT_OF_BOUNDS,
            region->size < access->size
                ? phrase("%s, which has room for no item", place.text)
                : phrase("%s, past the end of its %zu bytes", place.text, region->size),
            mend_overrun(access, address));
}

void access_locate(Access *access, uint64_t address, size_t alignment)
{
    if (in_window(address, LOCAL_WINDOW))
        access->region = access->warp->threads[access->lane].stack;
    else if (!access->region || !region_holds(access->region, address, access->size))
        access->region = region_meant(access->warp->block, address);
    if (!access->region || !region_holds(access->region, address, access->size))
        stop_outside_region(access, address);
    if (address & (alignment - 1) && access->region->base & (alignment - 1))
        stop_at(access, SIM_MISALIGNED,
                phrase("%zu bytes of %s, which does not start at a multiple of %zu", access->size,
                       access->region->name, alignment),
                access->region->kind == REGION_SHARED
                    ? "shared variables are packed one after another: declare this one with alignas"
                    : NULL);
    if (address & (alignment - 1))
        stop_at(access, SIM_MISALIGNED,
                phrase("%zu bytes at %s, which is not a multiple of %zu", access->size,
                       name_place(access->region, address, 1).text, alignment),
                "cast a pointer to a wider type only where it is aligned for that type");
    access->offset = address - access->region->base;
}

/// How many offsets of its region can take a like access by another lane. Local memory is per lane.
static uint64_t offsets_that_fit(const Access *access)
{
    return access->region->kind == REGION_LOCAL ? 0 : access->region->size - access->size + 1;
}

void locate_bytes(uint8_t *bytes[WARP_LANES], Access model, LaneMask lanes)
{
    const Address *where = &model.instruction->addresses[0];
    uint64_t base = 0, end = 0; // of the addresses that need no second look
    FOR_EACH_LANE (lane, lanes) {
        uint64_t address = address_in_lane(model.warp, where, lane);
        if (address - base >= end || address & (model.size - 1)) {
            model.lane = lane;
            access_locate(&model, address, model.size);
            base = model.region->base;
            end = offsets_that_fit(&model);
        }
        bytes[lane] = model.region->bytes + (address - base);
    }
}

void request_locate(Request *request, Access model, const Address *address, LaneMask lanes)
{
    require_known(model.warp, model.instruction, address->base, lanes, "an address");
    Access *access = request->accesses;
    uint64_t base = 0, end = 0; // of the addresses that need no second look
    FOR_EACH_LANE (lane, lanes) {
        uint64_t place = address_in_lane(model.warp, address, lane);
        *access = (Access){model.warp, model.instruction,      lane,
                           model.kind, .region = model.region, .size = model.size};
        if (place - base >= end || place & (model.size - 1)) {
            access_locate(access, place, model.size);
            model.region = access->region;
            base = model.region->base;
            end = offsets_that_fit(&model);
        }
        access++->offset = place - base;
    }
    request->count = (unsigned)(access - request->accesses);
}
