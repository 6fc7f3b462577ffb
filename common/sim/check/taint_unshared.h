/// @file
/// Tells a per-thread variable that was meant to be shared from one that only lacks a value. The
/// signs are that the code picks a thread to set it, and that only that thread has it.
#pragma once

#include "finding.h"

#include "sim/machine/request.h"

/// Corrects the report of an unset variable or array element that another thread was to supply.
/// Returns whether it was clearly meant to be shared by the block.
bool explain_unshared(Report *report, const Warp *warp, const Instruction *use, Unknown unknown);

/// Whether a store copies such a variable, which unlike other copies is a mistake.
bool is_unshared_copy(const Access *store, Unknown unknown);
