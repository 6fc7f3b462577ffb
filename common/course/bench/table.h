/// @file
/// How figures are shown: Markdown that also lines up in a terminal.
#pragma once

#include "base/text.h"

const char *with_commas(long number);

/// Microseconds, which are whole from 100 up.
const char *show_time(double time);

/// Each row is its cells, with '|' between them. The first row has the headings.
void print_table(Words rows);
