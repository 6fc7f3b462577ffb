/// @file
/// Runs a launch: a few blocks are resident at once, and their warps take turns.
#pragma once

#include "sim/check/timeline.h"
#include "sim/machine/machine.h"

/// Runs a kernel to its end on a stream. If a mistake stops it, returns false and sets `fault`.
bool grid_run(const LaunchPlan *plan, Stream *stream, SimFindingKind *fault);
