/// @file
/// The trace as one HTML page that can be stepped through.
#pragma once

#include "judge/answer.h"
#include "trace.h"

/// `steps` is the file that the check wrote beside its recording. `notes` may have several lines.
const char *trace_page(const Trace *trace, const Answer *answer, const char *steps,
                       const char *heading, const char *notes);
