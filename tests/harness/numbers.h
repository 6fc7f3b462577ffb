/// @file
/// A list of numbers, written as check/recording.h describes.
#pragma once

#include <stdint.h>
#include <stdio.h>

/// It grows as needed, and is empty when zeroed.
typedef struct {
    int64_t *at;
    size_t count, capacity;
} Numbers;

/// Adds to the end.
void numbers_add(Numbers *numbers, int64_t number);

/// Adds bytes as signed 32-bit words, of which the last is padded with zeros.
void numbers_add_words(Numbers *numbers, const void *bytes, size_t size);

/// Writes a space and the list, unless it is empty, and empties it.
void numbers_flush(Numbers *numbers, FILE *file);
