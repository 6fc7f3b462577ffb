// The trace in words.
#include "die.h"
#include "trace.h"

const char *fault_text(Fault fault)
{
    static const char *const texts[FAULT_COUNT] = {
        [LOST] = "lost: kept, but not in the output",
        [OVERWRITTEN] = "overwritten: stored to more than once",
        [DOUBLED] = "doubled: the same item again",
        [WRONG] = "wrong: something else belongs there",
    };
    return texts[fault];
}

size_t trace_count_faults(const Trace *trace, Fault fault)
{
    size_t count = 0;
    for (const Array *array = trace->arrays; array < trace->arrays + trace->array_count; array++)
        for (size_t i = 0; i < array->count; i++)
            count += array->cells[i].fault == fault;
    return count;
}

static void summarise_moves(const Trace *trace, FILE *out)
{
    size_t moved = 0;
    for (size_t i = 0; i < trace->source->count; i++)
        moved += trace->source->cells[i].moved;
    fprintf(out, "  %zu of %zu item%s went from %s to %s", moved, trace->source->count,
            plural(trace->source->count), trace->source->name, trace->destination->name);
    if (moved > 1)
        fputs(trace->in_order ? ", in their order" : ", in another order", out);
    fputc('\n', out);
}

void trace_summarise(const Trace *trace, FILE *out)
{
    if (trace->destination)
        summarise_moves(trace, out);
    size_t atomics = 0;
    for (const Array *array = trace->arrays; array < trace->arrays + trace->array_count; array++) {
        size_t stores = array->stores.count;
        if (stores > 0 && !trace->destination)
            fprintf(out, "  %zu store%s to %s\n", stores, plural(stores), array->name);
        if (array->atomics.count > 0)
            fprintf(out, "  %zu atomic%s on %s\n", array->atomics.count,
                    plural(array->atomics.count), array->name);
        atomics += array->atomics.count;
    }
    if (atomics == 0)
        fputs("  no atomics on these arrays\n", out);
    if (!trace->returned)
        fputs("  the run was stopped before its end\n", out);
    for (Fault fault = LOST; fault < FAULT_COUNT; fault++)
        if (trace_count_faults(trace, fault) > 0)
            fprintf(out, "  %zu %s\n", trace_count_faults(trace, fault), fault_text(fault));
}
