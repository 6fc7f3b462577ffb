#include "machine.h"

#include <inttypes.h>

Launch launch;

bool has_argument(uint64_t number)
{
    for (size_t at = 0; at + WORD_BYTES <= launch.plan.kernel->parameter_bytes; at += WORD_BYTES)
        if (memcmp(launch.plan.arguments + at, &number, WORD_BYTES) == 0)
            return true;
    return false;
}

Phrase name_threads(const Warp *warp, LaneMask lanes)
{
    return phrase("block %" PRIu64 ", warp %u, %s of %s", warp->block->index, warp->index,
                  name_lanes(lanes).text, launch.plan.kernel->name);
}
