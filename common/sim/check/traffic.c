// What one warp's memory instruction costs: sectors of global memory, passes over shared banks.
#include "counts.h"

#include "path.h"

enum { SECTOR_BYTES = 32, BANKS = 32, BANK_BYTES = 4 };

/// Up to a warp's worth of distinct numbers.
typedef struct {
    uint64_t members[WARP_LANES], greatest;
    unsigned count;
} Set;

/// False if it was there already. Ascending numbers, the usual case, need no search.
static bool insert(Set *set, uint64_t number)
{
    for (unsigned i = number > set->greatest ? 0 : set->count; i-- > 0;)
        if (set->members[i] == number)
            return false;
    set->members[set->count++] = number;
    set->greatest = larger(set->greatest, number);
    return true;
}

/// Counts the accesses to one buffer, from the first of them on. Returns which those were.
static LaneMask count_global(const Request *request, unsigned first)
{
    const Access *model = &request->accesses[first];
    SimTraffic traffic = {.requests = 1, .widest = model->size};
    LaneMask counted = 0;
    Set sectors;
    sectors.count = sectors.greatest = 0;
    for (unsigned i = first; i < request->count; i++) {
        const Access *access = &request->accesses[i];
        if (access->region != model->region)
            continue;
        uint64_t address = access_address(access), sector = address / SECTOR_BYTES;
        counted |= lane_bit(i);
        traffic.bytes += access->size;
        if (insert(&sectors, sector))
            traffic.sectors += (address + access->size - 1) / SECTOR_BYTES - sector + 1;
    }
    uint64_t filled = round_up(traffic.bytes, SECTOR_BYTES) / SECTOR_BYTES;
    traffic.excess_sectors = traffic.sectors - smaller(traffic.sectors, filled);
    path_note_access(model);
    SimCounts counts = {0};
    if (model->kind == SIM_ATOMIC)
        counts.global_atomics = (uint64_t)__builtin_popcount(counted);
    else
        *(model->kind == SIM_LOAD ? &counts.read : &counts.written) = traffic;
    add_counts(&model->region->counts, &counts);
    add_counts(&model->instruction->site->counts, &counts);
    return counted;
}

/// Shared memory serves 128 bytes a pass, so wide accesses go by half or quarter warps.
static void count_wavefronts(SimCounts *counts, const Request *request, LaneMask shared)
{
    size_t item_bytes = larger(request->accesses[0].size, BANK_BYTES);
    size_t phase_lanes = larger(BANKS * BANK_BYTES / item_bytes, 1);
    while (shared) {
        size_t phase = request->accesses[first_lane(shared)].lane / phase_lanes;
        uint8_t words_in_bank[BANKS] = {0};
        uint64_t passes = 0;
        Set words;
        words.count = words.greatest = 0;
        for (; shared && request->accesses[first_lane(shared)].lane / phase_lanes == phase;
             shared &= shared - 1) {
            uint64_t word = access_address(&request->accesses[first_lane(shared)]) / BANK_BYTES;
            if (insert(&words, word))
                passes = larger(passes, ++words_in_bank[word % BANKS]);
        }
        counts->wavefronts += passes;
        counts->bank_conflicts += passes - 1;
    }
}

void count_request(const Request *request)
{
    const Access *model = request->accesses;
    if (settings.options.results_only) {
        if (request->count > 0 && model->kind == SIM_ATOMIC) {
            SimCounts *counts = &model->instruction->site->counts;
            bool shared = model->region->kind == REGION_SHARED;
            *(shared ? &counts->shared_atomics : &counts->global_atomics) += request->count;
        }
        return;
    }
    LaneMask shared = 0, counted = 0;
    for (unsigned i = 0; i < request->count; i++) {
        RegionKind kind = request->accesses[i].region->kind;
        if (kind == REGION_SHARED)
            shared |= lane_bit(i);
        else if (kind < REGION_SHARED && !(counted & lane_bit(i)))
            counted |= count_global(request, i);
    }
    if (!shared || model->async)
        return;
    SimCounts *counts = &model->instruction->site->counts;
    uint64_t lanes = (uint64_t)__builtin_popcount(shared);
    counts->shared_accesses++;
    counts->shared_lanes += lanes;
    if (model->kind == SIM_ATOMIC) {
        counts->shared_atomics += lanes;
        counts->wavefronts += lanes;
    } else {
        count_wavefronts(counts, request, shared);
    }
}
