/// @file
/// What the files of chapter 6's program share.
#pragma once

#include "photons.h"
#include "program/program.h"

/// The photons of one simulated event, and the right answer.
typedef struct {
    Photon *photons;    ///< On the host.
    Photon *d_photons;  ///< The same, on the device.
    unsigned n;         ///< The number of photons.
    uint32_t mask;      ///< The bits that a hit's flags must have.
    Photon *expected;   ///< The hits, as the CPU finds them.
    unsigned hit_count; ///< The number of hits.
} Event;

/// Reads the photons of --input or generates some, for the caller to `free`. Sets `program->n`.
Photon *input_photons(Program *program, uint32_t mask);

/// Verifies and measures each way of bringing the hits to the host.
void run_routes(Program *program, Event event);

/// Verifies and measures select_columns, on a table made from the photons.
void run_table(Program *program, Event event);
