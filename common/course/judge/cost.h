/// @file
/// What an answer cost on the simulator, beside what the solution did.
#pragma once

#include "answer.h"

/// The solutions' costs, which a student copy has too. `./course costs` prints the file anew.
#define COSTS_FILE "docs/results/costs.csv"
#define COSTS_HEADER "exercise,items,instructions,sectors,bank_conflicts,atomics"

/// A small table of the fact "cost", which is a row of COSTS_FILE without its first cell. A remark
/// on the counts that are far above the solution's ends with `advice`.
const char *cost_report(const Answer *answer, Verdict verdict, const char *advice);
