/// @file
/// Sets of accesses that are known to be over: "all that these threads did before that time".
///
/// A vector clock for each of a million threads would not fit. So a set is a node of a graph that
/// never changes, joining two sets is one new node, and the graph is searched only for the rare
/// conflict that barriers have not already settled. NULL is the empty set.
#pragma once

#include "sim/machine/machine.h"

/// Some threads' accesses in a span of the launch's clock.
typedef struct {
    ThreadId first_thread;
    uint32_t thread_count;
    LaneMask lanes; ///< In each warp of those threads.
    uint32_t since, before;
    bool async; ///< The copies that they started, and not their own accesses.
} Span;

/// The union of a span and two sets.
Knowledge *knowledge_add(Span span, Knowledge *a, Knowledge *b);

/// The union of two sets.
Knowledge *knowledge_join(Knowledge *a, Knowledge *b);

/// Whether an access of the running launch is in a set.
bool knowledge_holds(Knowledge *set, Stamp stamp);

/// Frees every set, at the end of a launch.
void knowledge_forget(void);
