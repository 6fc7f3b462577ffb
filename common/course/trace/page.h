/// @file
/// The trace as one HTML page that can be stepped through.
#pragma once

#include "judge/answer.h"
#include "trace.h"

/// What the player reads: see player/run.js. `notes` may have several lines.
const char *trace_steps(const Trace *trace, const Answer *answer, const char *heading,
                        const char *notes);

/// The player, with that in it.
const char *trace_page(const char *steps);
