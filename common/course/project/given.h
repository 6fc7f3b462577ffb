/// @file
/// The starters and headers as they were given, before a learner could edit them. They are in one
/// folder, which common/cmake/originals.cmake describes. All paths here start at the root.
#pragma once

#include "manifest.h"

/// Where a file's original is, if it has one.
const char *original_path(const char *path);

/// A file as it was given, or NULL.
const char *original_text(const char *path);

/// Whether a path is a header of the course that has since been changed or deleted.
bool is_edited_header(const char *path);

/// The headers that an exercise's starter includes, directly or not.
Words given_headers(const Exercise *exercise);

/// A header that an exercise's check includes, and whose code has been changed; or NULL.
const char *edited_contract(const Exercise *exercise);

/// Whether two sources differ only in what editors change unasked: white space, line ends and a
/// byte-order mark.
bool same_source(const char *a, const char *b);

/// Whether a text differs from the exercise's starter only in that and in comments.
bool is_starter(const Exercise *exercise, const char *text);
