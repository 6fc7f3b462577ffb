/// @file
/// The parts of the chapter's program.
#pragma once

#include "program/graphs.h"
#include "rivals.h"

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
