/// @file
/// Whole files and paths. A function that cannot do its job stops the runner, and names the cause.
#pragma once

#include "text.h"

#include <stdint.h>

bool exists(const char *path);
bool is_folder(const char *path);

/// A file's text, with '?' for each zero byte, or "" if there is no such file.
char *read_file(const char *path);

/// Whether a file has a zero byte, as UTF-16 has and text for a compiler has not.
bool is_binary(const char *path);

/// Replaces a file in one step, so that a reader never sees half of it. Makes missing folders.
void write_file(const char *path, const char *text);

/// Removes a file or a folder, if it is there.
void remove_path(const char *path);

void make_folder(const char *path);

/// The folder that holds `path`.
const char *parent_of(const char *path);

/// The absolute path without links or "..", or `path` itself if nothing is there.
const char *resolve(const char *path);

/// Whether `path` is `folder` or lies in it, going by their names alone.
bool is_within(const char *path, const char *folder);

/// The paths that match a shell pattern, in order. Only `pattern` has wildcards.
Words find_files(const char *folder, const char *pattern);

/// A hash that tells whether a text has changed.
uint64_t digest(const char *text);

/// Waits for a lock, which lasts until the result is closed or the runner ends. If that takes a
/// while, it says that it is waiting for `holder`.
int take_lock(const char *path, const char *holder);
