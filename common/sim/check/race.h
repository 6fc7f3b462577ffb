/// @file
/// Finds two accesses to the same bytes, one of them a write, that nothing orders.
#pragma once

#include "sim/machine/request.h"

/// Whether an access is atomic towards others of its kind. In shared memory, volatile is not:
/// there it nearly always marks code that counts on a warp running in lockstep.
static inline bool is_strong(const Access *access)
{
    Order order = access->instruction->order;
    if (access->async || access->region->kind > REGION_SHARED)
        return false;
    return access->kind == SIM_ATOMIC ||
           (order != ORDER_WEAK &&
            (order != ORDER_VOLATILE || access->region->kind != REGION_SHARED));
}

/// Checks and records a kernel's access. `changes_nothing` is for a write of what is already
/// there: threads that all set one flag on one line are let off.
void race_check(const Access *access, bool changes_nothing);

/// Checks and records an access by the copy or fill that `thread` stands for.
void race_check_transfer(ThreadId thread, Region *region, size_t offset, size_t size,
                         SimAccessKind kind);

/// One of the two accesses of a race.
typedef struct {
    Stamp stamp;
    const char *verb;
} Party;

/// Reports a race at an address.
void race_report(const Region *region, uint64_t address, size_t size, Party earlier, Party later);
