/// @file
/// The smallest parts of an expression: tokens, numbers and keys. Spaces may come before each.
#pragma once

#include "npy/npy.h"

#include <compact/compact.h>
#include <stdbool.h>

/// A number as Python reads it.
typedef struct {
    /// An integer beyond 64 bits is an infinity here, which compares the same with any that fits.
    CompactNumber for_integers;
    double for_floats; ///< The nearest double.
} Literal;

/// The ways to name the element that is tested.
typedef enum {
    KEY_ELEMENT,  ///< x
    KEY_FLAT_ROW, ///< x[4]
    KEY_COLONS,   ///< x[:, 4]
    KEY_ELLIPSIS, ///< x[..., 4]
} KeyForm;

/// The element that is tested.
typedef struct {
    KeyForm form;
    unsigned colons;
    unsigned index_count;
    int64_t indices[NPY_MAX_DIMENSIONS]; ///< If negative, from the end.
} Key;

/// What is wrong with an expression.
typedef struct {
    const char *cause; ///< In static storage.
    size_t offset;     ///< Of the byte where it goes wrong.
} ExpressionError;

/// A position in the text. To look ahead, parse with a copy.
typedef struct {
    const char *start;
    const char *next;
    ExpressionError *error;
} Parser;

/// Reports an error at the next token, and returns false.
bool parser_fail(Parser *parser, const char *cause);

/// Moves past `token`, if it is next.
bool parser_accept(Parser *parser, const char *token);

/// Moves past NumPy's `name`, with or without `np.` or `numpy.`, if it is next.
bool parser_accept_name(Parser *parser, const char *name);

/// Whether only spaces are left.
bool parser_at_end(Parser *parser);

/// Reads a closing parenthesis.
bool parse_closing(Parser *parser);

/// Reads a number.
bool parse_number(Parser *parser, Literal *number);

/// Fails with `cause`, pointing at the number, unless it is an integer of up to 64 bits.
bool parse_integer(Parser *parser, Literal *number, const char *cause);

/// Reads `x` and any subscript.
bool parse_key(Parser *parser, Key *key);
