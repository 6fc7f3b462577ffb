#include "cases.h"

#include <string.h>

enum { TIME, WAVELENGTH, SENSOR, COLUMNS };

/// One column of all the photons, and of the hits.
typedef struct {
    const char *field;
    size_t item_bytes;
    void *d_all, *d_hits;
} Column;

static Column make_column(const Case *c, int which, unsigned char *items)
{
    static const char *const names[COLUMNS][2] = {{"all.time", "hits.time"},
                                                  {"all.wavelength", "hits.wavelength"},
                                                  {"all.sensor", "hits.sensor"}};
    size_t bytes = which == SENSOR ? sizeof(uint16_t) : sizeof(float);
    for (size_t i = 0; i < c->n; i++) {
        size_t number = i + 1 + 100 * (size_t)which; // differs from row to row, and between columns
        if (which == SENSOR)
            ((uint16_t *)items)[i] = (uint16_t)number;
        else
            ((float *)items)[i] = (float)number;
    }
    return (Column){strchr(names[which][0], '.') + 1, bytes,
                    (void *)check_input(names[which][0], items, c->n, bytes),
                    check_output(names[which][1], c->n, bytes)};
}

static void expect_each_hit_once(const Case *c, const uint32_t *flags, uint32_t mask,
                                 const unsigned *indices, unsigned count)
{
    bool *named = check_host_alloc(c->n, sizeof *named);
    for (unsigned i = 0; i < count && i < c->n; i++) {
        unsigned row = indices[i];
        if (row >= c->n || named[row])
            check_fail(
                "wrong indices",
                "each hit takes one output index of its own, and the count is the number of hits",
                "indices[%u] is %u, which is a repeat or no photon's index", i, row);
        if (!cpu_is_hit(flags[row], mask))
            check_fail("wrong indices", "a hit has all of the mask's bits, and not just one",
                       "indices[%u] names a photon whose flags, 0x%x, lack part of the mask, 0x%x",
                       i, flags[row], mask);
        named[row] = true;
    }
    for (unsigned row = 0; row < c->n; row++)
        if (cpu_is_hit(flags[row], mask) && !named[row])
            check_fail("wrong indices",
                       mask == 0 ? "a hit has all of the mask's bits, so mask 0 keeps every photon"
                                 : "a hit has all of the mask's bits, and may have others too",
                       "photon %u is missing: its flags are 0x%x, and the mask is 0x%x", row,
                       flags[row], mask);
}

static void expect_gathered(Column column, const unsigned *indices, unsigned count)
{
    const char *all = check_result(column.d_all);
    const char *hits = check_result(column.d_hits);
    size_t bytes = column.item_bytes;
    for (size_t i = 0; i < count; i++)
        if (memcmp(hits + i * bytes, all + indices[i] * bytes, bytes) != 0)
            check_fail("wrong output",
                       "a gather reads through the index, and writes to the thread's own row",
                       "indices[%zu] is %u, but hits.%s[%zu] is not all.%s[%u]", i, indices[i],
                       column.field, i, column.field, indices[i]);
    expect_untouched(column.d_hits, count, "only the first *count threads have a row to gather");
    require_on_device(column.d_all, count * bytes, column.d_hits, count * bytes);
    require_at_most("bytes read from a column", check_buffer_counts(column.d_all).read.bytes,
                    count * bytes, "only the hits' rows need be read");
}

static void run(const Case *c)
{
    uint32_t mask = mask_of(c);
    uint32_t *flags = check_host_alloc(c->n, sizeof *flags);
    unsigned count = 0;
    for (unsigned i = 0; i < c->n; i++) {
        flags[i] = make_flags(input_bits(c->seed, i), mask, c->items[i] > c->threshold);
        count += cpu_is_hit(flags[i], mask);
    }
    const uint32_t *d_flags = check_input("flags", flags, c->n, sizeof *flags);
    unsigned *d_indices = check_output("indices", c->n, sizeof *d_indices);
    unsigned *d_count = check_output("count", 1, sizeof *d_count);
    unsigned char *spare = check_host_alloc(c->n, sizeof(float));
    Column columns[COLUMNS];
    for (int which = 0; which < COLUMNS; which++)
        columns[which] = make_column(c, which, spare);

    Columns d_all = {columns[TIME].d_all, columns[WAVELENGTH].d_all, columns[SENSOR].d_all};
    Columns d_hits = {columns[TIME].d_hits, columns[WAVELENGTH].d_hits, columns[SENSOR].d_hits};
    CHECK_STREAM_CALL(
        select_columns(d_flags, d_all, c->n, mask, d_indices, d_hits, d_count, check_stream()));

    const unsigned *indices = check_result(d_indices);
    expect_each_hit_once(c, flags, mask, indices, *(const unsigned *)check_result(d_count));
    expect_items(d_count, &count, 1, "the count must be reset on every call, even for no photons");
    expect_untouched(d_indices, count, "only a hit has its index written");
    for (int which = 0; which < COLUMNS; which++)
        expect_gathered(columns[which], indices, count);
    require_read_at_most(d_flags, 1, "select once, and use the indices for every column");
    require_no_synchronisation();
    require_parallel();
}

static const char *advise(const Case *c, const SimFinding *finding)
{
    (void)c;
    if (finding_is(finding, SIM_UNINITIALISED, "indices"))
        return "only the first *count indices are written, so only those may be followed";
    if (finding->kind == SIM_OUT_OF_BOUNDS && !finding->shared)
        return "the select must test its thread against n, and the gather against *count";
    return NULL;
}

const Check check = {.run = run, .counted_items = COUNTED_PHOTONS, .advise = advise};
