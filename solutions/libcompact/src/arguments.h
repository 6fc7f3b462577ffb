/// @file
/// Refusing bad arguments, before anything is queued.
#pragma once

#include <compact/detail/plan.h>

/// COMPACT_OK, or the first thing wrong with a request.
CompactStatus compact_check_request(CompactWorkspace work, const CompactRequest *request);
