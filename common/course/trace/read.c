// Reading a recording. check/recording.h has the format.
#include "base/files.h"
#include "die.h"
#include "trace.h"

#include <stdlib.h>
#include <string.h>

enum { MAX_NUMBERS = 7, MAX_ITEMS = 1 << 26 };

/// A line's first word, the numbers after it, and the rest.
typedef struct {
    const char *word, *rest;
    int64_t numbers[MAX_NUMBERS];
} Line;

static Line read_line(char *text)
{
    Line line = {.word = strsep(&text, " ")};
    for (size_t i = 0; text && i < MAX_NUMBERS; i++)
        line.numbers[i] = strtoll(text, &text, 10);
    line.rest = text ? text + strspn(text, " ") : "";
    return line;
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
    *array = (Array){line->rest, .role = role, .count = line->numbers[0],
                     .item_bytes = line->numbers[1]};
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
    if (array == trace->arrays || !equal(line->word, "load"))
        trace->many_blocks |= access.thread.block > 0;
    if (equal(line->word, "holds")) {
        cell->has_value = true;
        cell->value = access.value;
    } else if (equal(line->word, "wrong")) {
        cell->fault = trace->failed ? WRONG : NO_FAULT;
    } else if (equal(line->word, "load")) {
        if (!cell->thread.known || cell->thread.launch != access.thread.launch)
            cell->thread = access.thread;
    } else if (equal(line->word, "store")) {
        *cell = (Cell){
            .has_value = true, .stored = true, .value = access.value, .thread = access.thread};
        accesses_append(&array->stores, access);
    } else if (equal(line->word, "piece")) {
        cell->thread = access.thread;
    } else if (equal(line->word, "atomic")) {
        accesses_append(&array->atomics, access);
    } else {
        return false;
    }
    return true;
}

static bool add_event(Trace *trace, const Line *line)
{
    static const char *const roles[] = {[INPUT] = "input", "output", "scratch"};
    for (Role role = INPUT; role <= UNDRAWN; role++)
        if (equal(line->word, roles[role]))
            return add_array(trace, line, role);
    if (equal(line->word, "threshold")) {
        trace->selects = true;
        trace->threshold = line->numbers[0];
    } else if (equal(line->word, "unchanged") && (uint64_t)line->numbers[0] < trace->array_count) {
        Array *array = &trace->arrays[line->numbers[0]];
        if (!trace->failed && array->stores.count + array->atomics.count == 0)
            array->role = UNDRAWN;
    } else if (equal(line->word, "returned")) {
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

/// A check may also call an exercise to ask for a size, or to try one part of it.
static Trace better_to_draw(Trace chosen, Trace call)
{
    bool stores_more = count_stores(&call) > 2 * count_stores(&chosen);
    return call.failed || !chosen.returned || stores_more ? call : chosen;
}

void trace_read(Trace *trace, const char *path, bool failed)
{
    Trace chosen = {0};
    Trace call = {0};
    char *rest = read_file(path);
    // A line without its end was cut short by a crash.
    for (size_t number = 1, calls = 0; strchr(rest, '\n'); number++) {
        Line line = read_line(strsep(&rest, "\n"));
        if (equal(line.word, "call")) {
            chosen = better_to_draw(chosen, call);
            call = (Trace){calls++, .items = line.numbers[0], .failed = failed};
        } else if (!add_event(&call, &line)) {
            die("%s:%zu: not a line of a recording", path, number);
        }
    }
    *trace = better_to_draw(chosen, call);
    if (trace->array_count == 0)
        die("there is nothing to draw: the check ended before it called the exercise");
}
