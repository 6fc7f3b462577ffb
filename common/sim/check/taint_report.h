/// @file
/// Says where an unknown value began, with a fix where the state of memory points to one.
#pragma once

#include "sim/machine/request.h"

/// Reports that `use`, such as "an address", depends on an unknown value.
void report_unknown(Warp *warp, const Instruction *in, unsigned lane, Unknown unknown,
                    const char *use);

/// Reports or notes the unknown ones among bytes that reach the host.
void report_download(const Region *region, size_t offset, size_t size);
