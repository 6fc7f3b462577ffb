/// @file
/// Ninja and Make go by time stamps. They miss a file that was replaced by an older one, and never
/// catch up with one from the future.
#pragma once

#include <stdbool.h>

/// Gives each such source file the present time. Returns whether the manifest may be out of date:
/// since the last call a file has come or gone, or one of CMake's has changed.
bool mend_time_stamps(void);

/// Makes the next call of mend_time_stamps return true.
void forget_time_stamps(void);
