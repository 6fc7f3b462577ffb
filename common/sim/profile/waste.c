// Which waste is the largest. The kinds are weighed against each other in sectors of traffic, by
// what an H100's SM can do while it is served one. The weights only rank; they predict no time.
#include "profile.h"

#include "sim/ptx/program.h"

#include <inttypes.h>

static const double WAVEFRONTS_PER_SECTOR = 3, INSTRUCTIONS_PER_SECTOR = 12;
static const double SECTORS_PER_ATOMIC = 10;
static const double ENOUGH_OCCUPANCY = 50; // percent
static const double WORTH_NAMING = 0.25;   // of the sectors that have to move

typedef struct {
    double sectors;
    Phrase sentence;
} Waste;

static void consider(Waste *largest, double sectors, const SimLine *line, Phrase what)
{
    if (sectors <= largest->sectors)
        return;
    Phrase place = line->line ? phrase("%s:%u", file_name(line->file), line->line)
                              : phrase("%s", file_name(line->file));
    *largest = (Waste){sectors, phrase("%s %s.", place.text, what.text)};
}

static void consider_traffic(Waste *largest, const SimLine *line, SimTraffic traffic,
                             const char *verb)
{
    consider(largest, (double)traffic.excess_sectors, line,
             phrase("%s %.1f sectors per request, where its bytes would fit in %.1f", verb,
                    ratio(traffic.sectors, traffic.requests),
                    ratio(traffic.sectors - traffic.excess_sectors, traffic.requests)));
}

static void consider_line(Waste *largest, const SimLine *line)
{
    const SimCounts *counts = &line->counts;
    consider_traffic(largest, line, counts->read, "loads");
    consider_traffic(largest, line, counts->written, "stores");
    consider(largest, (double)counts->bank_conflicts / WAVEFRONTS_PER_SECTOR, line,
             phrase("takes %.1f wavefronts per access to shared memory, where %.1f would do",
                    ratio(counts->wavefronts, counts->shared_accesses),
                    ratio(counts->wavefronts - counts->bank_conflicts, counts->shared_accesses)));
    double idle = (double)counts->instructions - ratio(counts->active_lanes, WARP_LANES);
    consider(largest, idle / INSTRUCTIONS_PER_SECTOR, line,
             phrase("runs %" PRIu64 " instructions with %.1f of 32 lanes active",
                    counts->instructions, ratio(counts->active_lanes, counts->instructions)));
    consider(largest, (double)counts->global_atomics * SECTORS_PER_ATOMIC, line,
             phrase("makes %" PRIu64 " global atomics, and those on one address take turns",
                    counts->global_atomics));
}

const char *name_limit(SimOccupancy occupancy)
{
    static const char *const names[] = {"warps", "blocks", "registers", "shared memory"};
    return names[occupancy.limited];
}

/// PTX gives no line for a declaration, so the source is searched for it.
static SimLine limiting_line(const Kernel *kernel)
{
    const Function *code = kernel->sum.code;
    const Site *start = code->code.items[0].site;
    const SharedVariable *largest = &code->module->shared.items[code->largest_shared];
    bool dynamic = kernel->sum.shared_bytes - code->shared_bytes > largest->size;
    for (size_t i = 0; i < kernel->lines.count; i++) {
        const char *file = kernel->lines.items[i].file;
        unsigned line = dynamic
                            ? find_source_line(file, "extern", "__shared__")
                            : find_source_line(file, "__shared__", strchr(largest->name, ' ') + 1);
        if (line && kernel->occupancy.limited == SIM_BY_SHARED_MEMORY)
            return (SimLine){.file = file, .line = line};
    }
    return (SimLine){.file = start->file, .line = start->line};
}

static uint64_t needed_sectors(SimCounts counts)
{
    return counts.read.sectors - counts.read.excess_sectors + counts.written.sectors -
           counts.written.excess_sectors;
}

static void consider_occupancy(Waste *largest, const Kernel *kernel)
{
    SimOccupancy occupancy = kernel->occupancy;
    if (occupancy.blocks == 0 || occupancy.percent >= ENOUGH_OCCUPANCY)
        return;
    SimLine line = limiting_line(kernel);
    double shortfall = ENOUGH_OCCUPANCY / occupancy.percent - 1;
    consider(largest, shortfall * (double)needed_sectors(kernel->sum.counts), &line,
             phrase("holds the theoretical occupancy to %.0f%%, by the SM's limit on %s",
                    occupancy.percent, name_limit(occupancy)));
}

Phrase largest_waste(const Kernel *kernels, size_t count)
{
    Waste largest = {WORTH_NAMING * (double)needed_sectors(sim_counts()),
                     phrase("none stands out in these counts.")};
    for (const Kernel *kernel = kernels; kernel < kernels + count; kernel++) {
        for (size_t i = 0; i < kernel->lines.count; i++)
            consider_line(&largest, &kernel->lines.items[i]);
        consider_occupancy(&largest, kernel);
    }
    return largest.sentence;
}
