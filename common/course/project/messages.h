/// @file
/// Cutting a compiler's output down to what a beginner can read.
#pragma once

#include <stdbool.h>

/// Whether a compiler or a linker that failed names an error, and none that is the machine's.
bool blames_the_code(const char *output);

/// The first few errors in the output of nvcc, gcc or the linker. An error inside a library is
/// moved to the line that led to it, if that is a line of a file in the folder `own`.
const char *first_errors(const char *output, const char *own);
