#include "step_arrays.h"
#include "case_buffers.h"
#include "check/check.h"
#include "die.h"
#include "numbers.h"

#include <string.h>

enum { MAX_ARRAYS = 4096 };

static StepArray arrays[MAX_ARRAYS];
static size_t array_count;

static StepArray *declare(FILE *file, const char *kind, const void *start, size_t size,
                          size_t item_bytes, const char *name)
{
    if (array_count == MAX_ARRAYS)
        die("a trace has %d arrays at most", MAX_ARRAYS);
    fprintf(file, "array %s %zu %zu %s\n", kind, size, item_bytes, name);
    if (check.tile_states && (strcmp(name, "scratch") == 0 || strcmp(name, "states") == 0))
        fprintf(file, "states %zu %s\n", array_count, check.tile_states);
    arrays[array_count] =
        (StepArray){array_count, start, size, strcmp(kind, "input") == 0, UINT64_MAX};
    return &arrays[array_count++];
}

/// Writes a line for each stretch of the array that is not unset.
static void write_contents(FILE *file, const char *word, const StepArray *array, SimMemory memory)
{
    static Numbers words;
    size_t skipped = (size_t)(array->start - (const uint8_t *)memory.start);
    for (size_t first = 0, end = 0; first < array->size; first = ++end) {
        while (end < array->size && (!memory.written || memory.written[skipped + end]))
            end++;
        if (end == first)
            continue;
        fprintf(file, "%s %zu %zu %zu", word, array->number, first, end - first);
        numbers_add_words(&words, memory.bytes + skipped + first, end - first);
        numbers_flush(&words, file);
        fputc('\n', file);
    }
}

static void refresh(FILE *file, StepArray *array, SimMemory memory)
{
    SimHostCounts host = sim_host_counts();
    uint64_t host_bytes =
        array->is_input ? 0 : host.bytes_filled + host.bytes_to_device + host.bytes_on_device;
    if (host_bytes == array->host_bytes || memory.shared || !memory.bytes)
        return;
    array->host_bytes = host_bytes;
    write_contents(file, "set", array, memory);
}

void step_arrays_refresh(FILE *file)
{
    for (size_t b = 0; b < array_count && buffer_numbered(b); b++)
        refresh(file, &arrays[b], sim_memory(arrays[b].start));
}

void step_arrays_write_outputs(FILE *file)
{
    static size_t earlier_buffers;
    for (size_t b = 0; b < count_buffers(); b++) {
        const Buffer *buffer = buffer_numbered(b);
        SimMemory memory = sim_memory(buffer->data);
        if (buffer->original || is_scratch(buffer) || !memory.bytes)
            continue;
        write_contents(file, "holds", &arrays[b], memory);
        if (b < earlier_buffers &&
            memcmp(memory.bytes + buffer->misalignment, buffer->result, arrays[b].size) == 0)
            fprintf(file, "unchanged %zu\n", b);
    }
    earlier_buffers = count_buffers();
}

void step_arrays_begin(FILE *file)
{
    array_count = 0;
    for (const Buffer *buffer; (buffer = buffer_numbered(array_count));) {
        const char *kind = buffer->original ? "input" : is_scratch(buffer) ? "other" : "output";
        declare(file, kind, buffer->data, buffer->count * buffer->item_bytes,
                is_scratch(buffer) ? 0 : buffer->item_bytes, buffer->name);
    }
    step_arrays_refresh(file);
}

const StepArray *step_array_at(FILE *file, const void *address, SimMemory memory)
{
    // Launches differ in the size of their dynamic shared memory, but not in its address.
    StepArray *array = arrays;
    while (array < arrays + array_count &&
           ((uintptr_t)address - (uintptr_t)array->start >= array->size ||
            (memory.shared && memory.size != array->size)))
        array++;
    if (array == arrays + array_count)
        declare(file, memory.shared ? "shared" : "other", memory.start, memory.size, 0,
                memory.name);
    refresh(file, array, memory);
    return array;
}
