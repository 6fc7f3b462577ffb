/// @file
/// Reading and writing NumPy's .npy files of integers, floats and bools. Link `course-npy`.
/// A failure stops the program, with one line that has the path, the cause and any way to convert.
#pragma once

#include <stdbool.h>
#include <stddef.h>
#include <stdint.h>
#include <stdio.h>

#ifdef __cplusplus
extern "C" {
#endif

enum {
    NPY_MAX_DIMENSIONS = 64,        ///< NumPy's own limit.
    NPY_MAX_HEADER_BYTES = 1 << 20, ///< A longer header is refused unread.
};

/// The kinds of element, with NumPy's letter for each.
typedef enum { NPY_BOOL = 'b', NPY_INT = 'i', NPY_UINT = 'u', NPY_FLOAT = 'f' } NpyKind;

/// The type of an array's elements.
typedef struct {
    NpyKind kind;
    unsigned bytes;  ///< 1, 2, 4 or 8.
    bool big_endian; ///< Never set for one byte.
} NpyType;

/// An array in memory.
typedef struct {
    NpyType type;
    unsigned dimensions; ///< 0 for a lone value.
    size_t shape[NPY_MAX_DIMENSIONS];
    size_t count; ///< Elements in all: the product of the shape.
    void *data;   ///< In C order whatever the file's order, and in the file's byte order.
} NpyArray;

/// Reads a whole file, for npy_free to release.
NpyArray npy_read(const char *path);

/// Releases the data that npy_read allocated.
void npy_free(NpyArray *array);

/// Writes the bytes that `np.save` would, whole or not at all: after a failure or an interrupt,
/// `path` is as it was. To see to that, it sets the program's handlers of such signals.
void npy_write(const char *path, const NpyArray *array);

/// Writes the same bytes to an open file, which errors call `name`.
void npy_write_stream(const char *name, FILE *file, const NpyArray *array);

/// NumPy's name for a type, such as "float32".
const char *npy_type_name(NpyType type);

/// The bits of element `index`, in the host's byte order and extended with zeros.
uint64_t npy_bits(const NpyArray *array, size_t index);

/// The value of element `index`, rounded if it is an integer of over 53 bits.
double npy_number(const NpyArray *array, size_t index);

#ifdef __cplusplus
}
#endif
