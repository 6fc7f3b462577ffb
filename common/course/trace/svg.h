/// @file
/// The picture's page, text and marks. Things are drawn from the top down.
#pragma once

#include "trace.h"

enum { PAGE_WIDTH = 600, MARGIN = 16, ROW_WIDTH = PAGE_WIDTH - 2 * MARGIN };

typedef struct {
    FILE *out;
    double y; ///< Where the next thing starts.
} Page;

/// Writes `length` bytes of text, with XML's own characters escaped.
void svg_escape(FILE *out, const char *text, size_t length);

/// Adds lines of text in one of the page's classes, wrapped at `columns`.
void svg_paragraph(Page *page, const char *class, size_t columns, const char *text);

/// Draws a fault's sign around a point. Each fault has a shape of its own.
void svg_mark(FILE *out, Fault fault, double x, double y);

/// Writes a whole file around `body`.
void svg_document(FILE *out, const char *title, const char *body, double height);
