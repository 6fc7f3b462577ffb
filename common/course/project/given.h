/// @file
/// The headers that an exercise is given, and what they held before a learner could edit them.
#pragma once

#include "manifest.h"

/// A file as the course came with it, or NULL if the course has no such file. A student copy keeps
/// these in tests/originals, and a clone in git. Other copies have the first build's snapshot.
const char *original_text(const char *path);

/// The git reference to the release that ./course update last brought.
#define UPDATED_TO "refs/course/release"

/// Whether a path from the root is a header of the course that has since been changed.
bool is_edited_header(const char *path);

/// The headers that an exercise's starter or check includes, directly or not. All these paths start
/// at the root.
Words given_headers(const Exercise *exercise, const char *source);

/// Those of them that have been changed or deleted.
Words edited_headers(const Exercise *exercise, const char *source);

/// Whether two sources differ only in what editors change unasked: white space, line ends and a
/// byte-order mark.
bool same_source(const char *a, const char *b);

/// Whether two sources differ only in that and in line comments.
bool same_code(const char *a, const char *b);

/// Whether a text has the same code as the exercise's starter, of today or of a release.
bool is_starter(const Exercise *exercise, const char *text);
