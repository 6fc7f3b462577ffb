/// @file
/// The picture's page, text and marks. Things are drawn from the top down.
#pragma once

#include "trace.h"

enum { PAGE_WIDTH = 600, MARGIN = 16, ROW_WIDTH = PAGE_WIDTH - 2 * MARGIN };

typedef struct {
    FILE *out;
    double y; ///< Where the next thing starts.
} Page;

/// A line of text, with XML's own characters escaped.
const char *svg_escape(const char *text);

/// Adds lines of text in one of the page's classes, wrapped at `columns`.
void svg_paragraph(Page *page, const char *class, size_t columns, const char *text);

/// Draws a fault's sign around a point. Each fault has a shape of its own.
void svg_mark(FILE *out, Fault fault, double x, double y);

/// A whole file around `body`.
const char *svg_document(const char *title, const char *body, double height);
