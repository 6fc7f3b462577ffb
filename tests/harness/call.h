/// @file
/// What happens around each call of the exercise. check.h has the rest.
#pragma once

/// Fails the case if the simulator has found a mistake.
void fail_on_findings(void);
