/// @file
/// Where a program runs. Each is linked twice: NAME for a GPU, and NAME-sim for the simulator.
#pragma once

#include <stdbool.h>

#ifdef __cplusplus
extern "C" {
#endif

/// Call this first in main. With no usable GPU, or with COURSE_BACKEND=sim, the process becomes
/// its simulator twin and the call does not return. COURSE_BACKEND=gpu makes that an error.
void backend_start(char **argv);

/// Why no GPU can be used, or NULL when one can. The simulator twin always gives NULL.
const char *backend_obstacle(void);

/// Moves this thread's work to CUDA device `index`, or stops if there is no such device.
void backend_use_device(int index);

/// Whether kernels run on the simulator.
bool backend_is_simulator(void);

/// "simulator", or the GPU's name.
const char *backend_name(void);

#ifdef __cplusplus
}
#endif
