/// @file
/// Follows values that nothing wrote, or that came from an absent lane, bit by bit.
///
/// Loading, copying or discarding one is no mistake. It becomes a finding when it decides a branch
/// or an address, is printed or goes into an atomic, or when a result computed from it is stored in
/// global memory. A kernel of CUB or Thrust may store such a result, since often nobody needs it: a
/// scan publishes its total. That becomes a finding when the program uses it, or it reaches the
/// host.
#pragma once

#include "taint_report.h"

/// The lanes in which an operand is not wholly known.
static inline LaneMask unknown_lanes(const Warp *warp, Row row)
{
    return warp->registers.taints && row >= 0 ? warp->registers.taints[row].lanes : 0;
}

/// What is unknown of one lane's operand.
static inline Unknown unknown_in(const Warp *warp, Row row, unsigned lane)
{
    if (!(unknown_lanes(warp, row) & lane_bit(lane)))
        return (Unknown){0};
    const Taint *taint = &warp->registers.taints[row];
    return taint->unset & lane_bit(lane)
               ? (Unknown){taint->setter->result_mask, .origin.in = taint->setter}
               : taint->by_lane[lane];
}

/// Marks part of a result as unknown, after set_result.
void taint_result(Warp *warp, const Instruction *in, unsigned index, unsigned lane,
                  Unknown unknown);

/// Marks a kernel's registers as unset, for a warp that has just entered it.
void taint_start(Warp *warp);

/// Follows the host's copy or fill of `size` bytes. Pageable memory, and a fill's source, are NULL.
void taint_transfer(Region *to, size_t to_offset, const Region *from, size_t from_offset,
                    size_t size);

/// Reports a use of an operand, if it is unknown in any of these lanes.
static inline void require_known(Warp *warp, const Instruction *in, Row row, LaneMask lanes,
                                 const char *use)
{
    LaneMask unknown = unknown_lanes(warp, row) & lanes;
    if (unknown)
        report_unknown(warp, in, first_lane(unknown), unknown_in(warp, row, first_lane(unknown)),
                       use);
}

/// What is unknown of `size` loaded bytes, at most 8, that start `skip` bytes into an access.
Unknown unknown_in_memory(const Access *access, const uint8_t *states, size_t skip, size_t size);

/// Sets the states of such bytes as they are stored.
void taint_memory(const Access *access, size_t skip, size_t size, Unknown unknown);

/// Finds which bits of an arithmetic result depend on unknown sources, in one `Unknown` a lane.
void trace_unknowns(const Warp *warp, const Instruction *in, unsigned part, LaneMask lanes,
                    Unknown *unknowns);
