/// @file
/// What the learner reads.
#pragma once

#include "settings.h"

#include <stdio.h>

/// Prints the outcome for the learner.
void print_report(FILE *out, const Settings *settings);
