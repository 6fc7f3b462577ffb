/// @file
/// The keys that chapter A's program sorts.
#pragma once

#include "program/program.h"

/// Describes the program's steps as sorts. --keep becomes 100, and any other selectivity is
/// refused.
static inline void measure_as_sorts(Program *program)
{
    if (program->keep_percent != 50 && program->keep_percent != 100) // 50 is the default
        die("a sort keeps every key, so --keep can only be 100");
    program->keep_percent = 100;
    program->op = "sort";
    program->rates = true;
}

/// Reads the keys of --input or generates random ones, for the caller to `free`. Sets `program->n`.
uint32_t *input_keys(Program *program);

/// Prints keys after a label, if there are at most 32.
void show_keys(const char *label, const uint32_t *keys, unsigned n);
