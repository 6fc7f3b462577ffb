#include "check/recording.h"
#include "case_buffers.h"
#include "errors.h"
#include "progress.h"

#include <errno.h>
#include <inttypes.h>
#include <stdlib.h>
#include <string.h>

enum { MAX_ACCESSES = 1 << 21 }; // an endless loop must not fill the disk

static FILE *file;
static size_t accesses;

void recording_open(const char *path)
{
    file = fopen(path, "w");
    if (!file)
        die("cannot write %s: %s", path, strerror(errno));
}

static size_t number_of(const Buffer *buffer)
{
    return (size_t)(buffer - buffer_numbered(0));
}

static int64_t value_of(const unsigned char *item, size_t bytes)
{
    int64_t pair = 0;
    int32_t word = 0;
    if (bytes == sizeof pair) {
        memcpy(&pair, item, sizeof pair);
        return pair;
    }
    memcpy(&word, item, bytes < sizeof word ? bytes : sizeof word);
    return word;
}

static void record_contents(const Buffer *buffer, const unsigned char *item)
{
    for (size_t i = 0; i < buffer->count; i++, item += buffer->item_bytes)
        if (buffer->original || !poisoned(item, buffer->item_bytes))
            fprintf(file, "holds %zu %zu %" PRId64 "\n", number_of(buffer), i,
                    value_of(item, buffer->item_bytes));
}

void recording_threshold(int32_t threshold)
{
    const Case *c = &progress->current;
    const Buffer *input = first_input();
    size_t bytes = c->n * sizeof *c->items;
    if (file && input && input->count * input->item_bytes == bytes &&
        memcmp(input->original, c->items, bytes) == 0)
        fprintf(file, "threshold %" PRId32 "\n", threshold);
}

void recording_begin_call(void)
{
    if (!file)
        return;
    accesses = 0;
    fprintf(file, "call %u\n", progress->current.n);
    recording_threshold(progress->current.threshold);
    for (size_t b = 0; buffer_numbered(b); b++) {
        const Buffer *buffer = buffer_numbered(b);
        const char *role = buffer->original ? "input" : is_scratch(buffer) ? "scratch" : "output";
        fprintf(file, "%s %zu %zu %s\n", role, buffer->count, buffer->item_bytes, buffer->name);
        if (buffer->original)
            record_contents(buffer, buffer->original);
    }
    fflush(file); // the call may crash
}

static void record_item(const char *verb, const Buffer *buffer, const SimAccess *access,
                        size_t index, int64_t value)
{
    if (accesses++ < MAX_ACCESSES)
        fprintf(file, "%s %zu %zu %" PRId64 " %zu %" PRIu64 " %u %u\n", verb, number_of(buffer),
                index, value, access->launch, access->block, access->thread, access->line);
}

void recording_access(const Buffer *buffer, const SimAccess *access)
{
    if (!file)
        return;
    const unsigned char *value = access->value;
    size_t size = buffer->item_bytes;
    size_t offset = (size_t)((const unsigned char *)access->address - buffer->data);
    if (access->kind == SIM_ATOMIC) {
        record_item("atomic", buffer, access, offset / size, value_of(value, access->bytes));
        return;
    }
    if (is_scratch(buffer) || (access->kind == SIM_LOAD && !buffer->original))
        return;
    // An access counts for each item whose first byte it covers.
    for (size_t at = (size - offset % size) % size; at < access->bytes; at += size) {
        bool whole = at + (size > sizeof(int64_t) ? sizeof(int32_t) : size) <= access->bytes;
        const char *verb = access->kind == SIM_LOAD ? "load" : whole ? "store" : "piece";
        record_item(verb, buffer, access, (offset + at) / size,
                    whole ? value_of(value + at, size) : 0);
    }
}

/// `old` says that an earlier call left its result in the buffer.
static void record_output(const Buffer *buffer, bool old)
{
    size_t bytes = buffer->count * buffer->item_bytes;
    unsigned char *items = host_alloc(bytes, 1);
    CUDA_CHECK(cudaMemcpy(items, buffer->data, bytes, cudaMemcpyDeviceToHost));
    record_contents(buffer, items);
    if (old && memcmp(items, buffer->result, bytes) == 0)
        fprintf(file, "unchanged %zu\n", number_of(buffer));
    free(items);
}

void recording_end_call(void)
{
    static size_t old_buffers;
    if (!file || cudaDeviceSynchronize() != cudaSuccess)
        return;
    size_t b = 0;
    for (; buffer_numbered(b); b++)
        if (!buffer_numbered(b)->original && !is_scratch(buffer_numbered(b)))
            record_output(buffer_numbered(b), b < old_buffers);
    old_buffers = b;
    fputs("returned\n", file);
    if (fflush(file) != 0)
        die("cannot write the recording: %s", strerror(errno));
}

void recording_wrong(const void *d_buffer, size_t index)
{
    if (file)
        fprintf(file, "wrong %zu %zu\n", number_of(buffer_at(d_buffer)), index);
}

void recording_compare(const void *d_buffer, const void *expected, size_t count)
{
    const Buffer *buffer = buffer_at(d_buffer);
    size_t size = buffer->item_bytes;
    for (size_t i = 0; file && i < count; i++)
        if (memcmp(buffer->result + i * size, (const char *)expected + i * size, size) != 0)
            recording_wrong(d_buffer, i);
}
