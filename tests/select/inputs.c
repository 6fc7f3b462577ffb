// Writes the arrays that generated.txt is about into the current folder.
#include "npy/npy.h"

#include <stdio.h>
#include <stdlib.h>

enum { LANDMARKS = 8, MAX_BYTES = 3 << 20 };

/// For each size, the bits near which comparisons go wrong: zero, the sign, two small integers,
/// infinity of both signs, the float nearest 3.7, and where integers outgrow a float's precision.
static const uint64_t landmarks[][LANDMARKS] = {
    [1] = {0, 0x80, 3, 44, 0, 0, 0, 0},
    [2] = {0, 0x8000, 3, 300, 0x7c00, 0xfc00, 0x4366, 0x6800},
    [4] = {0, 0x80000000, 3, 300, 0x7f800000, 0xff800000, 0x406ccccd, 0x4b800000},
    [8] = {0, 0x8000000000000000, 3, 300, 0x7ff0000000000000, 0xfff0000000000000,
           0x400d99999999999a, 0x20000000000000},
};

/// Half the elements are arbitrary, and half are within 1 of a landmark.
static uint64_t next_element(uint64_t *state, unsigned bytes)
{
    *state = *state * 6364136223846793005 + 1442695040888963407;
    uint64_t choice = *state >> 40;
    if (choice % 2)
        return *state ^ *state >> 32;
    return landmarks[bytes][choice / 2 % LANDMARKS] + choice / 16 % 3 - 1;
}

static void fill_and_save(const char *name, NpyArray array)
{
    static unsigned char data[MAX_BYTES];
    array.data = data;
    NpyType type = array.type;
    uint64_t state = 1;
    for (size_t i = 0; i < array.count; i++) {
        uint64_t bits = next_element(&state, type.bytes);
        for (unsigned b = 0; b < type.bytes; b++)
            data[i * type.bytes + (type.big_endian ? type.bytes - 1 - b : b)] = bits >> 8 * b;
    }
    char path[64];
    snprintf(path, sizeof path, "%s.npy", name);
    NpyError error;
    if (!npy_write(path, &array, &error)) {
        fprintf(stderr, "%s\n", error.text);
        exit(EXIT_FAILURE);
    }
}

static void save(const char *name, NpyType type, size_t rows, size_t columns)
{
    fill_and_save(name, (NpyArray){type, 3, {rows, columns, 1}, rows * columns, NULL});
}

static void save_by_type(NpyKind kind, unsigned bytes)
{
    NpyType type = {kind, bytes, false};
    save(npy_type_name(type), type, 331, 3);
}

int main(void)
{
    save_by_type(NPY_BOOL, 1);
    for (unsigned bytes = 1; bytes <= 8; bytes *= 2) {
        save_by_type(NPY_INT, bytes);
        save_by_type(NPY_UINT, bytes);
        if (bytes > 1)
            save_by_type(NPY_FLOAT, bytes);
    }
    save("big-endian-int16", (NpyType){NPY_INT, 2, true}, 331, 3);
    save("big-endian-float64", (NpyType){NPY_FLOAT, 8, true}, 331, 3);
    save("long-rows", (NpyType){NPY_UINT, 1, false}, 7, 70001);
    save("no-rows", (NpyType){NPY_FLOAT, 4, false}, 0, 5);
    save("empty-rows", (NpyType){NPY_FLOAT, 4, false}, 5, 0);
    save("pieces", (NpyType){NPY_INT, 8, true}, 50001, 3);
    save("pieces-of-a-row", (NpyType){NPY_INT, 8, false}, 2, 50000);
    fill_and_save("table", (NpyArray){{NPY_FLOAT, 4, false}, 2, {200, 5}, 1000, NULL});
    fill_and_save("image", (NpyArray){{NPY_UINT, 1, false}, 3, {20, 7, 4}, 560, NULL});
    return EXIT_SUCCESS;
}
