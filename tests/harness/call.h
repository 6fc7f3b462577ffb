/// @file
/// What happens around each call of the exercise. check.h has the rest.
#pragma once

#include <stdint.h>

/// Gives the simulator the case's options, which also decide what it keeps for each new buffer.
void call_prepare(void);

/// Fails the case if the simulator has found a mistake.
void fail_on_findings(void);

/// The simulator's work on all calls so far, in warp instructions. A thread's global atomic is a
/// quarter of one.
uint64_t calls_work(void);
