/// @file
/// Running a compiler or a check on someone's answer, within limits. It is not a sandbox.
#pragma once

#include "base/text.h"

enum { MAX_OUTPUT_MIB = 16 };

/// What all the commands for one answer may use.
typedef struct {
    double seconds;    ///< Of CPU time or of sleep, so that a busy machine fails no one.
    size_t memory_mib; ///< Resident at once.
    double spent;      ///< Of `seconds`, so far.
    double waited;     ///< By the user, so far.
} Allowance;

typedef enum { ENDED_ITSELF, OVER_TIME, OVER_MEMORY, OVER_OUTPUT } Ending;

typedef struct {
    Ending ending;
    int status; ///< As wait_for gives it.
} Run;

/// Runs a command in the folder of `log`, which receives its output, and then ends whatever it left
/// running. After a few seconds the user is told that the runner is still `doing` it.
Run run_confined(Words command, const char *log, Allowance *allowance, const char *doing);
