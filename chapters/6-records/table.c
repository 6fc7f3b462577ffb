// Runs exercise 6.3 on columns extracted from the program's photons.
#include "event.h"

#include <stddef.h>
#include <stdlib.h>
#include <string.h>

/// A device array of the `bytes` that start at `offset` in each photon.
static void *upload_column(const char *name, Event event, size_t offset, size_t bytes)
{
    char *column = host_alloc(event.n, bytes);
    for (size_t i = 0; i < event.n; i++)
        memcpy(column + i * bytes, (const char *)&event.photons[i] + offset, bytes);
    void *d_column = device_upload(name, column, event.n, bytes);
    free(column);
    return d_column;
}

/// Whether `d_column` has that field of the photons at `indices`, one for each hit.
static bool gathered(Event event, const unsigned *indices, const void *d_column, size_t offset,
                     size_t bytes)
{
    char *column = device_download(d_column, event.hit_count, bytes);
    bool right = true;
    for (size_t i = 0; right && i < event.hit_count; i++)
        right = !memcmp(column + i * bytes, (char *)&event.photons[indices[i]] + offset, bytes);
    free(column);
    return right;
}

static bool is_right(Event event, const unsigned *d_indices, Columns d_hits, unsigned *d_count)
{
    bool right = device_equals(d_count, &event.hit_count, 1, sizeof *d_count);
    unsigned *indices = device_download(d_indices, event.hit_count, sizeof *indices);
    bool *named = host_alloc(event.n, sizeof *named); // each hit must be named once
    for (unsigned i = 0; right && i < event.hit_count; i++) {
        unsigned row = indices[i];
        right = row < event.n && !named[row] && cpu_is_hit(event.photons[row].flags, event.mask);
        if (right)
            named[row] = true;
    }
    right =
        right && gathered(event, indices, d_hits.time, offsetof(Photon, time), sizeof(float)) &&
        gathered(event, indices, d_hits.wavelength, offsetof(Photon, wavelength), sizeof(float)) &&
        gathered(event, indices, d_hits.sensor, offsetof(Photon, sensor), sizeof(uint16_t));
    free(named);
    free(indices);
    return right;
}

void run_table(Program *program, Event event)
{
    uint32_t *d_flags = upload_column("flags", event, offsetof(Photon, flags), sizeof *d_flags);
    Columns d_all = {
        upload_column("time", event, offsetof(Photon, time), sizeof(float)),
        upload_column("wavelength", event, offsetof(Photon, wavelength), sizeof(float)),
        upload_column("sensor", event, offsetof(Photon, sensor), sizeof(uint16_t))};
    Columns d_hits = {program_output(program, "hit time", event.n, sizeof(float)),
                      program_output(program, "hit wavelength", event.n, sizeof(float)),
                      program_output(program, "hit sensor", event.n, sizeof(uint16_t))};
    unsigned *d_indices = program_output(program, "indices", event.n, sizeof *d_indices);
    unsigned *d_count = program_output(program, "count", 1, sizeof *d_count);

    program->item_bytes = sizeof *d_flags;
    VERIFY_AND_MEASURE(program, "6-columns", is_right(event, d_indices, d_hits, d_count))
        CUDA_CHECK(select_columns(d_flags, d_all, event.n, event.mask, d_indices, d_hits, d_count,
                                  program->stream));
    DEVICE_FREE(d_flags, d_all.time, d_all.wavelength, d_all.sensor);
}
