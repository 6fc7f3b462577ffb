/// @file
/// The parts of the chapter's program.
#pragma once

#include "program/program.h"
#include "rivals.h"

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

/// Searches a graph in each way, from the first end of its first edge, and frees the edges.
void run_search(Program *program, const char *op, EdgeList edges);

/// The picture to render.
typedef struct {
    uint64_t width;     ///< In pixels. The height is 9/16 of it.
    uint64_t samples;   ///< Paths per pixel.
    const char *folder; ///< Where its file goes.
} Picture;

/// Renders the open or the closed scene in each way, and saves the picture as `OP.bmp`.
void run_render(Program *program, const char *op, bool closed, Picture picture);

/// Saves a frame's image, whose pixels are sums of `frame.sample` paths, as `FOLDER/NAME.bmp`.
void save_image(Frame frame, const char *folder, const char *name);
