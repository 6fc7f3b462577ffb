/// @file
/// The smallest parts of an expression: tokens, numbers and keys. Spaces may come before each.
#pragma once

#include "expression.h"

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
