// Reading a recording. check/recording.h has the format.
#include "die.h"
#include "trace.h"

#include <errno.h>
#include <stdlib.h>
#include <string.h>

enum { MAX_NUMBERS = 7, MAX_ITEMS = 1 << 26 };

/// A line's first word, the numbers after it, and the rest.
typedef struct {
    const char *word, *rest;
    int64_t numbers[MAX_NUMBERS];
} Line;

static Line split(char *text)
{
    text = strsep(&text, "\n");
    Line line = {.word = strsep(&text, " "), .rest = ""};
    for (size_t i = 0; text && i < MAX_NUMBERS; i++)
        line.numbers[i] = strtoll(text, &text, 10);
    if (text)
        line.rest = text + strspn(text, " ");
    return line;
}

static bool is(const Line *line, const char *word)
{
    return strcmp(line->word, word) == 0;
}

void accesses_append(Accesses *list, Access access)
{
    if (list->count == list->capacity) {
        list->capacity = 2 * list->capacity + 64;
        Access *larger = reallocarray(list->at, list->capacity, sizeof access);
        if (!larger)
            die("out of memory for the trace");
        list->at = larger;
    }
    list->at[list->count++] = access;
}

static bool add_array(Trace *trace, const Line *line, Role role)
{
    if (trace->array_count == MAX_ARRAYS || (uint64_t)line->numbers[0] > MAX_ITEMS)
        return false;
    Array *array = &trace->arrays[trace->array_count++];
    *array = (Array){.role = role, .count = line->numbers[0], .item_bytes = line->numbers[1]};
    snprintf(array->name, sizeof array->name, "%s", line->rest);
    array->cells = host_alloc(array->count, sizeof *array->cells);
    return true;
}

static bool add_item(Trace *trace, const Line *line)
{
    const int64_t *n = line->numbers;
    if ((uint64_t)n[0] >= trace->array_count || (uint64_t)n[1] >= trace->arrays[n[0]].count)
        return false;
    Array *array = &trace->arrays[n[0]];
    Cell *cell = &array->cells[n[1]];
    Access access = {n[1], n[2], {true, n[3], n[4], n[5], n[6]}, NO_SOURCE};
    // Blocks with nothing to do may still read a length.
    if (array == trace->arrays || !is(line, "load"))
        trace->many_blocks |= access.thread.block > 0;
    if (is(line, "holds")) {
        cell->has_value = true;
        cell->value = access.value;
    } else if (is(line, "wrong")) {
        cell->fault = trace->failed ? WRONG : NO_FAULT;
    } else if (is(line, "load")) {
        if (!cell->thread.known || cell->thread.launch != access.thread.launch)
            cell->thread = access.thread;
    } else if (is(line, "store")) {
        *cell = (Cell){
            .has_value = true, .stored = true, .value = access.value, .thread = access.thread};
        accesses_append(&array->stores, access);
    } else if (is(line, "piece")) {
        cell->thread = access.thread;
    } else if (is(line, "atomic")) {
        accesses_append(&array->atomics, access);
    } else {
        return false;
    }
    return true;
}

static bool add_line(Trace *trace, const Line *line)
{
    static const char *const roles[] = {[INPUT] = "input", "output", "scratch"};
    for (Role role = INPUT; role <= UNDRAWN; role++)
        if (is(line, roles[role]))
            return add_array(trace, line, role);
    if (is(line, "threshold")) {
        trace->selects = true;
        trace->threshold = line->numbers[0];
    } else if (is(line, "unchanged") && (uint64_t)line->numbers[0] < trace->array_count) {
        Array *array = &trace->arrays[line->numbers[0]];
        if (!trace->failed && array->stores.count + array->atomics.count == 0)
            array->role = UNDRAWN;
    } else if (is(line, "returned")) {
        trace->returned = true;
    } else {
        return add_item(trace, line);
    }
    return true;
}

static size_t count_stores(const Trace *trace)
{
    size_t count = 0;
    for (size_t i = 0; i < trace->array_count; i++)
        count += trace->arrays[i].stores.count;
    return count;
}

/// Moves `call` into `chosen` if it is the better one to draw, and frees the other. A check may
/// also call an exercise to ask for a size, or to try one part of it.
static void choose(Trace *chosen, Trace *call)
{
    if (call->failed || !chosen->returned || count_stores(call) > 2 * count_stores(chosen)) {
        trace_free(chosen);
        *chosen = *call;
    } else {
        trace_free(call);
    }
}

void trace_read(Trace *trace, const char *path, bool failed)
{
    FILE *file = fopen(path, "r");
    if (!file)
        die("cannot read %s: %s", path, strerror(errno));
    *trace = (Trace){0};
    Trace call = {0};
    char text[256];
    // A line without its end was cut short by a crash.
    for (size_t number = 1; fgets(text, sizeof text, file) && strchr(text, '\n'); number++) {
        Line line = split(text);
        if (is(&line, "call")) {
            choose(trace, &call);
            call = (Trace){.items = line.numbers[0], .failed = failed};
        } else if (!add_line(&call, &line)) {
            die("%s:%zu: not a line of a recording", path, number);
        }
    }
    fclose(file);
    choose(trace, &call);
    if (trace->array_count == 0)
        die("there is nothing to draw: the check ended before it called the exercise");
}

void trace_free(Trace *trace)
{
    for (Array *array = trace->arrays; array < trace->arrays + trace->array_count; array++) {
        free(array->cells);
        free(array->stores.at);
        free(array->atomics.at);
    }
    free(trace->moves.at);
}
