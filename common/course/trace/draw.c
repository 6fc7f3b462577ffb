// The picture, from the top: the source, a line for each move, the destination, the other arrays
// with their atomics, and the notes.
#include "die.h"
#include "rows.h"

#include <inttypes.h>

enum { MOVES_HEIGHT = 150, GAP = 10, HEADING_COLUMNS = 62, LABEL_COLUMNS = 76, NOTE_COLUMNS = 72 };

static void draw_label(Page *page, const char *label)
{
    svg_paragraph(page, "label", LABEL_COLUMNS, label);
}

static void draw_move(Page *page, const Trace *trace, const Access *move, double from_width,
                      double to_width)
{
    double from = MARGIN + from_width * ((double)move->source + 0.5);
    double to = MARGIN + to_width * ((double)move->index + 0.5);
    double middle = page->y + MOVES_HEIGHT / 2.0;
    fprintf(page->out,
            "<path class=\"move\" d=\"M%.1f %gC%.1f %g %.1f %g %.1f %g\" stroke=\"%s\">"
            "<title>%zu to %zu: %s</title></path>\n",
            from, page->y, from, middle, to, middle, to, page->y + MOVES_HEIGHT,
            colour_of(trace, move->thread).line, move->source, move->index,
            describe_thread(move->thread));
}

/// Moves too thin to tell apart are drawn as one band, if they lie side by side at both ends.
static bool continues_band(const Trace *trace, const Access *move, double width)
{
    const Access *last = move - 1;
    return move->source != NO_SOURCE && move->source > last->source &&
           width * (double)(move->source - last->source) < 2 * MIN_CELL_WIDTH &&
           move->index == last->index + 1 &&
           colour_of(trace, move->thread).line == colour_of(trace, last->thread).line;
}

static void draw_band(Page *page, const Trace *trace, const Access *first, const Access *last,
                      double from_width, double to_width)
{
    double from[] = {MARGIN + from_width * (double)first->source,
                     MARGIN + from_width * (double)(last->source + 1)};
    double to[] = {MARGIN + to_width * (double)first->index,
                   MARGIN + to_width * (double)(last->index + 1)};
    double top = page->y;
    double middle = top + MOVES_HEIGHT / 2.0;
    Colour colour = colour_of(trace, first->thread);
    fprintf(page->out,
            "<path class=\"band\" d=\"M%.1f %gC%.1f %g %.1f %g %.1f %gH%.1fC%.1f %g %.1f %g %.1f "
            "%gz\" fill=\"%s\" stroke=\"%s\"/>\n",
            from[0], top, from[0], middle, to[0], middle, to[0], top + MOVES_HEIGHT, to[1], to[1],
            middle, from[1], middle, from[1], top, colour.fill, colour.line);
}

static void draw_moves(Page *page, const Trace *trace)
{
    const Accesses *moves = &trace->moves;
    double from_width = cell_width(trace, trace->source);
    double to_width = cell_width(trace, trace->destination);
    double drawn_to = -MIN_RUN_WIDTH;
    for (size_t first = 0, end = 1; first < moves->count; first = end++) {
        if (moves->at[first].source == NO_SOURCE)
            continue;
        if (from_width >= MIN_CELL_WIDTH) {
            draw_move(page, trace, &moves->at[first], from_width, to_width);
            continue;
        }
        while (end < moves->count && continues_band(trace, &moves->at[end], from_width))
            end++;
        double right = to_width * (double)(moves->at[end - 1].index + 1);
        if (right - drawn_to < MIN_RUN_WIDTH)
            continue;
        drawn_to = right;
        draw_band(page, trace, &moves->at[first], &moves->at[end - 1], from_width, to_width);
    }
    page->y += MOVES_HEIGHT;
}

static void draw_source(Page *page, const Trace *trace)
{
    page->y += GAP;
    const char *rule = format(": items above %" PRId64 " are kept", trace->threshold);
    draw_label(page, format("%s%s", trace->source->name, trace->selects ? rule : ""));
    draw_readers(page, trace);
    draw_faults(page, trace, trace->source);
    draw_cells(page, trace, trace->source);
}

static void draw_destination(Page *page, const Trace *trace)
{
    draw_moves(page, trace);
    draw_cells(page, trace, trace->destination);
    draw_faults(page, trace, trace->destination);
    draw_label(page, trace->destination->name);
}

/// Atomics are drawn as an array of what they returned.
static void draw_atomics(Page *page, const Trace *trace, const Array *array)
{
    Array row = {.name = "atomic", .role = OUTPUT, .count = array->atomics.count};
    row.item_bytes = array->item_bytes;
    row.cells = host_alloc(row.count, sizeof *row.cells);
    for (size_t i = 0; i < row.count; i++) {
        const Access *atomic = &array->atomics.at[i];
        row.cells[i] = (Cell){.has_value = true, .value = atomic->value, .thread = atomic->thread};
    }
    page->y += GAP;
    draw_label(page, format("atomics on %s, from first to last", array->name));
    draw_cells(page, trace, &row);
}

static void draw_other(Page *page, const Trace *trace, const Array *array)
{
    if (array->atomics.count > 0)
        draw_atomics(page, trace, array);
    if (array == trace->source || array == trace->destination || array->role == UNDRAWN ||
        array->count == 0)
        return;
    page->y += GAP;
    draw_label(page, array->name);
    draw_cells(page, trace, array);
    draw_faults(page, trace, array);
}

static void draw_key(Page *page, const Trace *trace)
{
    page->y += GAP;
    for (Fault fault = LOST; fault < FAULT_COUNT; fault++) {
        size_t count = trace_count_faults(trace, fault);
        if (count == 0)
            continue;
        page->y += 2 * GAP;
        svg_mark(page->out, fault, MARGIN + 5, page->y - GAP);
        fprintf(page->out, "<text x=\"%d\" y=\"%g\">%zu %s</text>\n", MARGIN + 18, page->y - 5,
                count, fault_text(fault));
    }
    svg_paragraph(page, "small", LABEL_COLUMNS + GAP,
                  trace->many_blocks ? "Color: the block that read or wrote it. White: untouched."
                                     : "Color: the warp that read or wrote it. White: untouched.");
}

const char *trace_draw(const Trace *trace, const char *heading, const char *notes)
{
    char *body = NULL; // the height comes first in the file, and is known last
    size_t body_bytes = 0;
    Page page = {open_memstream(&body, &body_bytes), GAP};
    if (!page.out)
        die("out of memory for the picture");

    svg_paragraph(&page, "heading", HEADING_COLUMNS, heading);
    if (trace->source)
        draw_source(&page, trace);
    if (trace->source && trace->destination)
        draw_destination(&page, trace);
    for (size_t i = 0; i < trace->array_count; i++)
        draw_other(&page, trace, &trace->arrays[i]);
    draw_key(&page, trace);
    svg_paragraph(&page, "note", NOTE_COLUMNS, notes);

    if (fclose(page.out) != 0)
        die("out of memory for the picture");
    return svg_document(heading, body, page.y + GAP);
}
