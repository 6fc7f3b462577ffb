#include "library.h"

bool library_owns(const Region *region, const Site *site)
{
    return region && region->kind == REGION_SHARED && site->in_library &&
           is_library_kernel(launch.plan.kernel);
}

/// These may write over their input. A tile writes only after the look-back has shown that the
/// earlier tiles have read theirs, but that dependency is all that orders the two.
static bool compacts_in_place(const Function *kernel)
{
    static const Function *known;
    static bool answer;
    if (kernel != known) {
        const char *symbol = kernel->symbol;
        // A select that may work in place says so in its last template argument.
        answer = strstr(symbol, "UniqueAgent") || strstr(symbol, "DeviceUniqueByKeySweepKernel") ||
                 (strstr(symbol, "DeviceSelectSweepKernel") &&
                  (strstr(symbol, "SelectImplE1EE") || strstr(symbol, "Lb0ELb1EEEv")));
    }
    known = kernel;
    return answer;
}

/// A transform widens its bulk copies to aligned addresses, and ignores the extra bytes. Those are
/// all that two tiles share, if every argument that points into the region is the same.
static bool transforms_in_place(const Region *region)
{
    const Function *kernel = launch.plan.kernel;
    if (!strstr(kernel->name, "::transform::transform_kernel"))
        return false;
    uint64_t start = 0;
    for (size_t i = 0; i < kernel->parameters.count; i++) {
        struct {
            uint64_t aligned;
            uint32_t padding;
        } pointer = {0};
        Slot slot = kernel->parameters.items[i];
        memcpy(&pointer, launch.plan.arguments + slot.offset, smaller(slot.size, sizeof pointer));
        if (!region_holds(region, pointer.aligned, 1))
            continue;
        if (start && start != pointer.aligned + pointer.padding)
            return false;
        start = pointer.aligned + pointer.padding;
    }
    return true;
}

bool library_allows(const Access *access, Stamp earlier)
{
    const Site *site = access->instruction->site;
    if (!site->in_library || earlier.thread < launch.first_thread ||
        !instruction_by_id(earlier.instruction)->site->in_library)
        return false;
    return library_owns(access->region, site) || compacts_in_place(launch.plan.kernel) ||
           ((access->async || earlier.async) && transforms_in_place(access->region));
}
