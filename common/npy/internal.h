/// @file
/// What the files of this folder, and the fuzzer, share.
#pragma once

#include "die.h"
#include "npy.h"

/// The bytes that open every .npy file. Two more give the format's version.
#define NPY_MAGIC "\x93NUMPY"

/// The length of NPY_MAGIC.
enum { NPY_MAGIC_BYTES = sizeof NPY_MAGIC - 1 };

/// Refuses a file that lacks the magic, saying from its first bytes what it seems to be.
__attribute__((noreturn)) void npy_refuse_format(const char *path, const unsigned char *start,
                                                 size_t bytes);

/// Reads a type such as "<f4", or refuses the file for it.
NpyType npy_parse_type(const char *path, const char *descr);

/// Reads a header's dictionary, which ends at a zero byte, into all of an array but its data.
NpyArray npy_parse_header(const char *path, const char *text, bool *fortran_order);

/// As npy_read, from an open file.
NpyArray npy_read_stream(const char *path, FILE *file);
