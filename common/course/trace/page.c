// The player's page: the files of common/course/player, with one call's steps in them. It keeps the
// lines of check/recording.h, and adds those that player/run.js lists.
#include "page.h"
#include "base/files.h"
#include "die.h"

#include <stdlib.h>
#include <string.h>

#define PLAYER "common/course/player"

enum { MAX_BLOCKS = 1 << 12, MAX_ARRAYS_USED = 1 << 12 };
enum { DETAIL_BYTES = 1000000, STEP_BYTES = 4000000 };

/// What a large run keeps. Accesses to global memory always stay, so that its contents are right.
typedef struct {
    bool is_shared[MAX_ARRAYS_USED];
    size_t detail_bytes[MAX_BLOCKS]; ///< Of each block's other steps.
    bool in_detail[MAX_BLOCKS];
} Summary;

/// The number that follows the line's first `skipped` words.
static size_t number_in(const char *line, unsigned skipped)
{
    while (skipped-- > 0)
        line = after(line, " ");
    return strtoull(line, NULL, 10);
}

static size_t block_of(const char *line)
{
    return number_in(line, 1) % MAX_BLOCKS;
}

static bool is_detail(const Summary *summary, const char *step)
{
    bool is_access = strstr(step, " read ") || strstr(step, " write ") || strstr(step, " atomic ");
    return !is_access || summary->is_shared[number_in(step, 7) % MAX_ARRAYS_USED];
}

/// Blocks that had a part in the fault are shown in full, and then as many others as fit.
static void choose_blocks(Summary *summary, const Trace *trace)
{
    size_t arrays = 0, latest = 0;
    for (Words line = trace->lines; *line; line++) {
        if (starts_with(*line, "array "))
            summary->is_shared[arrays++ % MAX_ARRAYS_USED] = starts_with(*line, "array shared ");
        latest =
            starts_with(*line, "step ") || starts_with(*line, "race ") ? block_of(*line) : latest;
        if (starts_with(*line, "step ") && is_detail(summary, *line))
            summary->detail_bytes[latest] += strlen(*line);
        summary->in_detail[latest] |= starts_with(*line, "race ") || starts_with(*line, "fault ");
    }
    for (const Array *array = trace->arrays; array < trace->arrays + trace->array_count; array++) {
        size_t i = 0;
        while (i < array->count && array->cells[i].fault == NO_FAULT)
            i++;
        if (i < array->count)
            summary->in_detail[array->cells[i].thread.block % MAX_BLOCKS] = true;
    }
    for (size_t block = 0, bytes = 0; block < MAX_BLOCKS; block++) {
        bytes += summary->detail_bytes[block];
        summary->in_detail[block] |= block == 0 || bytes <= DETAIL_BYTES;
    }
}

static void write_steps(FILE *out, const Trace *trace)
{
    Words lines = trace->lines;
    Summary *summary = host_alloc(1, sizeof *summary);
    choose_blocks(summary, trace);
    for (size_t block = 0; block < MAX_BLOCKS; block++)
        if (summary->detail_bytes[block] > 0 && !summary->in_detail[block])
            fprintf(out, "brief %zu\n", block);

    size_t bytes = 0;
    for (bool kept = true; *lines; lines++) {
        const char *line = *lines;
        if (starts_with(line, "step ")) {
            kept = bytes <= STEP_BYTES &&
                   (summary->in_detail[block_of(line)] || !is_detail(summary, line));
            bytes += kept ? strlen(line) : 0;
            if (kept && bytes > STEP_BYTES)
                fputs("cut\n", out);
        } else if (!equal(line, "spin")) {
            kept = !has_word(WORDS("file", "again", "returned", "holds", "unchanged", "wrong"),
                             before(line, " "));
        }
        if (kept)
            fprintf(out, "%s\n", line);
    }
}

static void write_lines(FILE *out, const char *word, const char *text)
{
    text = replace(replace(text, "\r\n", "\n"), "\r", "\n");
    for (Words line = split(text, "\n"); *line; line++)
        fprintf(out, "%s %s\n", word, *line);
}

/// A library's files are only named. So is any other that the answer merely names with #line.
static void write_files(FILE *out, const Answer *answer, Words lines)
{
    Words readable = NO_WORDS;
    for (Words file = included_files(answer); *file; file++)
        if (equal(*file, answer->source) || !strstr(without_root(*file), "/include/"))
            readable = append(readable, resolve(*file));
    for (; *lines; lines++) {
        if (!starts_with(*lines, "file "))
            continue;
        const char *path = resolve(after(*lines, " "));
        fprintf(out, "file %s\n", basename(path));
        if (has_word(readable, path))
            write_lines(out, "text", read_file(path));
    }
}

static void write_marks(FILE *out, const Trace *trace)
{
    for (Fault fault = LOST; fault < FAULT_COUNT; fault++)
        if (trace_count_faults(trace, fault) > 0)
            fprintf(out, "legend %d %zu %s\n", fault, trace_count_faults(trace, fault),
                    fault_text(fault));
    for (size_t a = 0; a < trace->array_count; a++)
        for (size_t i = 0; i < trace->arrays[a].count; i++)
            if (trace->arrays[a].cells[i].fault != NO_FAULT)
                fprintf(out, "mark %zu %zu %d\n", a, i, trace->arrays[a].cells[i].fault);
}

/// The template, with each style sheet and script in place of its tag.
static const char *self_contained_player(void)
{
    const char *page = read_file(in_root(PLAYER "/page.html"));
    for (Words file = find_files(in_root(PLAYER), "*"); *file; file++) {
        page = replace(page, format("<script src=\"%s\">", basename(*file)),
                       format("<script>\n%s", read_file(*file)));
        page = replace(page, format("<link rel=\"stylesheet\" href=\"%s\">", basename(*file)),
                       format("<style>\n%s</style>", read_file(*file)));
    }
    return page;
}

const char *trace_page(const char *steps)
{
    return replace(self_contained_player(), "@run@",
                   replace(replace(steps, "&", "&amp;"), "<", "&lt;"));
}

const char *trace_steps(const Trace *trace, const Answer *answer, const char *heading,
                        const char *notes)
{
    char *run = NULL;
    size_t bytes = 0;
    FILE *out = open_memstream(&run, &bytes);
    if (!out)
        die("out of memory for the player");
    fprintf(out, "title %s\n", heading);
    write_lines(out, "note", trim(notes));
    write_files(out, answer, trace->lines);
    write_steps(out, trace);
    write_marks(out, trace);
    if (fclose(out) != 0)
        die("out of memory for the player");
    return run;
}
