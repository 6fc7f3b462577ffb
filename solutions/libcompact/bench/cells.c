#include "cells.h"

#define COUNT_OF(array) (sizeof(array) / sizeof *(array))

// Each kind at each selectivity on the whole input, and then 4-byte items at each shorter length.
static Cell *list_long(size_t bytes, Cell *next)
{
    static const unsigned PERCENTS[] = {1, 10, 50, 90, 99};
    static const Cell KINDS[] = {
        {OP_SELECT, .item_bytes = 1},
        {OP_SELECT, .item_bytes = 2},
        {OP_SELECT, .item_bytes = 4},
        {OP_SELECT, .item_bytes = 8},
        {OP_SELECT, .item_bytes = RECORD_BYTES},
        {OP_FLAGGED, .item_bytes = 4},
        {OP_PARTITION, .item_bytes = 4},
    };
    for (size_t k = 0; k < COUNT_OF(KINDS); k++)
        for (size_t p = 0; p < COUNT_OF(PERCENTS); p++)
            *next++ = (Cell){KINDS[k].op, KINDS[k].item_bytes, bytes / KINDS[k].item_bytes,
                             PERCENTS[p], CACHE_DIRTY};
    for (uint64_t items = MIN_ITEMS; items < bytes / sizeof(int32_t); items *= 2)
        *next++ = (Cell){OP_SELECT, sizeof(int32_t), items, 50, CACHE_DIRTY};
    return next;
}

static Cell *list_conditions(size_t bytes, size_t item_bytes, uint64_t items, Cell *next)
{
    for (Cache cache = CACHE_COLD; cache <= CACHE_WARM && items * item_bytes <= bytes; cache++) {
        *next++ = (Cell){OP_SELECT, item_bytes, items, 5, cache};
        *next++ = (Cell){OP_SELECT, item_bytes, items, 50, cache};
    }
    return next;
}

// Among them are a full-HD frame and a 4K frame.
static Cell *list_everyday(size_t bytes, Cell *next)
{
    static const uint64_t LENGTHS[] = {300000,   500000,   1000000, 1500000, 2073600,
                                       2500000,  3000000,  5000000, 8294400, 10000000,
                                       15000000, 20000000, 30000000};
    for (size_t i = 0; i < COUNT_OF(LENGTHS); i++)
        next = list_conditions(bytes, 4, LENGTHS[i], next);
    next = list_conditions(bytes, 8, 1000000, next);
    return list_conditions(bytes, 8, 5000000, next);
}

// The other calls, with a cold cache. The input's end cuts a case's lengths short.
static Cell *list_shapes(size_t bytes, Cell *next)
{
    size_t half = bytes / 2;
    const struct {
        Op op;
        unsigned item_bytes;
        unsigned percents[4]; // Both lists end at a 0.
        uint64_t lengths[6];
    } cases[] = {
        {OP_GRAPH, 4, {50}, {100000, 1200000, 4000000, 12000000, 40000000}},
        {OP_INDIRECT, 4, {50}, {1000, 100000, 2000000, 40000000}},
        {OP_PARTITION, 4, {50}, {1000000, 5000000, 12000000}},
        {OP_PARTITION, 1, {50}, {400000000}},
        {OP_INDICES, 4, {30}, {1000000, 5000000, 12000000}},
        {OP_SPLIT, 4, {50}, {5000000, half / 4}},
        {OP_UNIQUE, 4, {1, 50}, {2073600, 8294400, half / 4}},
        {OP_RUNS, 4, {1, 50}, {2073600, 8294400, half / 4}},
        {OP_FLAGGED, 4, {70}, {100000, 5000000, 12000000}},
        {OP_SELECT, RECORD_BYTES, {50}, {100000, 2000000}},
        {OP_TABLE, 4 * MAX_COLUMNS, {30}, {100000}},
        {OP_ROWS, 3072, {50}, {32768}},
        {OP_ROWS, 8192, {50, 90}, {32768}},
        {OP_FLAGGED, 4, {1, 50}, {bytes / 256 / 4, half / 4}},
        {OP_FLAGGED_ODD, 4, {1, 50}, {half / 4}},
        {OP_MASKED, 4, {1, 50}, {half / 4}},
        {OP_FLAGGED, 8, {1, 50}, {half / 8}},
        {OP_FLAGGED, 12, {1, 10, 50}, {half / 12}},
        {OP_FLAGGED, RECORD_BYTES, {1, 50}, {half / RECORD_BYTES}},
        {OP_SELECT, 3, {1, 50}, {half / 3}},
        {OP_FIELD, 8, {1, 50}, {half / 8}},
        {OP_SELECT, 12, {1, 50}, {half / 12}},
        {OP_COUNT, 4, {50}, {bytes / 1024 / 4, bytes / 64 / 4, half / 4}},
        {OP_COLUMNS, 32, {1, 50}, {bytes / 32 / 32, bytes / 32}},
    };
    for (size_t c = 0; c < COUNT_OF(cases); c++) {
        uint64_t most = (cases[c].op >= OP_SPLIT ? half : bytes) / cases[c].item_bytes;
        uint64_t items = 0;
        for (const uint64_t *length = cases[c].lengths; *length && items < most; length++) {
            items = *length < most ? *length : most;
            for (const unsigned *percent = cases[c].percents; *percent; percent++)
                *next++ = (Cell){cases[c].op, cases[c].item_bytes, items, *percent, CACHE_COLD};
        }
    }
    return next;
}

size_t list_cells(size_t bytes, Cell *cells)
{
    return list_shapes(bytes, list_everyday(bytes, list_long(bytes, cells))) - cells;
}
