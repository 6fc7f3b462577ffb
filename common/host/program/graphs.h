/// @file
/// Graphs as a program's input: seeded ones, and those of --input.
#pragma once

#include "program/program.h"

/// Undirected edges, on the host.
typedef struct {
    unsigned (*ends)[2]; ///< For `free` to release.
    size_t count;        ///< Of edges.
    unsigned vertices;   ///< Every end is below this.
} EdgeList;

/// Like a road map: a square grid, so that a search has many levels with few vertices in each.
EdgeList thin_graph(unsigned vertices);

/// Like a social network: random edges, 8 per vertex on average, so a search has few levels.
EdgeList bushy_graph(unsigned vertices, uint64_t seed);

/// Reads --input, whose shape is (edges, 2) or (2, edges), or stops the program.
EdgeList read_graph(const Program *program);
