/// @file
/// The keys that chapter A's program sorts.
#pragma once

#include "host/errors.h"
#include "program/program.h"

/// Changes --keep from its default of 50 to 100, and refuses any other selectivity.
static inline void keep_every_key(Program *program)
{
    if (program->keep_percent != 50 && program->keep_percent != 100)
        die("a sort keeps every key, so --keep can only be 100");
    program->keep_percent = 100;
}

/// Reads the keys of --input or generates random ones, for the caller to `free`. Sets `program->n`.
uint32_t *input_keys(Program *program);

/// Prints keys after a label, if there are at most 32.
void show_keys(const char *label, const uint32_t *keys, unsigned n);
