/// @file
/// Strings, and lists of them. The runner is short-lived, so none is ever changed or freed.
#pragma once

#include <stdbool.h>
#include <stddef.h>

/// A list of strings that ends with NULL, as `argv` does.
typedef const char *const *Words;

/// A list that lasts until the end of the enclosing block.
#define WORDS(...) ((const char *const[]){__VA_ARGS__, NULL})

extern const char *const NO_WORDS[];

__attribute__((format(printf, 1, 2), returns_nonnull)) const char *format(const char *pattern, ...);

bool equal(const char *a, const char *b);
bool starts_with(const char *text, const char *start);
bool ends_with(const char *text, const char *end);

/// The text up to the first `mark`, or all of it.
const char *before(const char *text, const char *mark);

/// The text after the first `mark`, or "".
const char *after(const char *text, const char *mark);

const char *replace(const char *text, const char *old, const char *new);

/// The text without the white space at its ends.
const char *trim(const char *text);

/// Two pieces of text, with a line end between them unless one is empty.
const char *add_line(const char *text, const char *line);

/// The pieces between separators, of which the last is dropped if it is empty.
Words split(const char *text, const char *separator);

const char *join(Words words, const char *separator);
size_t count_words(Words words);
bool has_word(Words words, const char *word);
Words concat(Words first, Words second);
Words append(Words words, const char *word);
