/// @file
/// Looks back from a bad address for a signed index that overflowed, or a pointer that was cut.
#pragma once

#include "sim/machine/request.h"

/// The instruction, among those that an access's address was computed by, whose 32-bit result
/// passed INT32_MAX and is now negative; or NULL.
const Instruction *overflow_behind(const Access *access);

/// Whether the address comes from __cvta_generic_to_shared of a pointer to other memory.
bool pointer_was_not_shared(const Access *access);
