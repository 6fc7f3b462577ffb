#include "svg.h"

#include <string.h>

enum { LINE_HEIGHT = 19 };

const char *svg_escape(const char *text)
{
    const char *safe = "";
    // A diagnosis may quote any bytes, and one that is not UTF-8 would spoil the file.
    for (const unsigned char *c = (const unsigned char *)text; *c; c++)
        safe =
            format(strchr("<>&", *c) ? "%s&#%d;" : "%s%c", safe, *c >= ' ' && *c <= '~' ? *c : '?');
    return safe;
}

/// How much of `text` goes on one line.
static size_t line_length(const char *text, size_t columns)
{
    size_t length = strcspn(text, "\n");
    if (length <= columns)
        return length;
    const char *space = memrchr(text, ' ', columns + 1);
    return space && space > text ? (size_t)(space - text) : columns;
}

void svg_paragraph(Page *page, const char *class, size_t columns, const char *text)
{
    while (*text) {
        size_t length = line_length(text, columns);
        page->y += LINE_HEIGHT;
        fprintf(page->out, "<text class=\"%s\" x=\"%d\" y=\"%g\">%s</text>\n", class, MARGIN,
                page->y - 5, svg_escape(format("%.*s", (int)length, text)));
        text += length + (text[length] == ' ' || text[length] == '\n');
    }
}

void svg_mark(FILE *out, Fault fault, double x, double y)
{
    static const char *const shapes[FAULT_COUNT] = {
        [LOST] = "m-4-4l8 8m0-8l-8 8",
        [OVERWRITTEN] = "m0-5l4 5l-4 5l-4-5z",
        [DOUBLED] = "m-4-2h8m-8 4h8",
        [WRONG] = "m0-4l4 8h-8z",
    };
    fprintf(out, "<path class=\"fault\" d=\"M%.1f %g%s\"/>\n", x, y, shapes[fault]);
}

const char *svg_document(const char *title, const char *body, double height)
{
    return format("<svg xmlns=\"http://www.w3.org/2000/svg\" viewBox=\"0 0 %d %g\" role=\"img\" "
                  "font-family=\"sans-serif\" font-size=\"15\" "
                  "fill=\"#1f2328\">\n<title>%s</title>\n<style>\n"
                  ".heading{font-weight:bold}\n"
                  ".note{font:13px monospace;white-space:pre}\n"
                  ".small{font-size:13px;fill:#57606a}\n"
                  ".value{font-size:12px;text-anchor:middle;pointer-events:none}\n"
                  ".move{fill:none;stroke-width:1.6;opacity:.85}\n"
                  ".move:hover{stroke-width:4;opacity:1}\n"
                  ".band{stroke-width:.4;fill-opacity:.6}\n"
                  ".fault{fill:none;stroke:#cf222e;stroke-width:2}\n"
                  "</style>\n<rect width=\"%d\" height=\"%g\" rx=\"8\" fill=\"#fff\"/>\n%s</svg>\n",
                  PAGE_WIDTH, height, svg_escape(title), PAGE_WIDTH, height, body);
}
