/// @file
/// Tells the callbacks of sim_observe and sim_follow, if there are any, what threads do.
#pragma once

#include "race.h"

/// sim_follow's callback, or NULL.
extern void (*follower)(const SimEvent *event);

/// Shows sim_observe's callback an access.
void observe(const Access *access, const void *value);

/// Shows the follower an access. `value` is what is read, or about to be written.
void follow_access(const Access *access, const void *value);

/// Shows it lanes at a barrier or a fence, or one lane and what a warp intrinsic gives it.
void follow_lanes(const Warp *warp, const Instruction *in, LaneMask lanes, const uint64_t *result);

/// Shows it one side of a race, if that is a thread.
void follow_racer(const Race *race, Party party);
