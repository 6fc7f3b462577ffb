/// @file
/// For each kernel, the size of its tiles and its grid. Each function fills in a plan whose
/// requested members are set.
#pragma once

#include "device.h"
#include "request.h"

/// The most dynamic shared memory that any layout gives a block.
unsigned compact_shared_limit(Device device);

/// @{
/// One for each kernel.
void compact_lay_out_persistent(CompactPlan *plan, Device device);
void compact_lay_out_numbers(CompactPlan *plan, Device device);
void compact_lay_out_masked_numbers(CompactPlan *plan, Device device,
                                    const CompactRequest *request);
void compact_lay_out_count(CompactPlan *plan);
void compact_lay_out_staged(CompactPlan *plan, Device device);
void compact_lay_out_gather(CompactPlan *plan, Device device, const CompactRequest *request);
void compact_lay_out_rows(CompactPlan *plan, Device device);
/// @}
