#include "machine.h"

#include <inttypes.h>

Launch launch;

Phrase name_threads(const Warp *warp, LaneMask lanes)
{
    return phrase("block %" PRIu64 ", warp %u, %s of %s", warp->block->index, warp->index,
                  name_lanes(lanes).text, launch.plan.kernel->name);
}
