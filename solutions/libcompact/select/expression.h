/// @file
/// The expression of compact-select: a condition on one element of each item, as NumPy spells it.
#pragma once

#include <compact/compact.h>
#include <stdbool.h>

/// A longer expression is refused. No integer in one this short is too large for a double.
enum { EXPRESSION_MAX_BYTES = 256 };

/// A number as Python reads it.
typedef struct {
    /// An integer beyond 64 bits is an infinity here, which compares the same with any that fits.
    CompactNumber for_integers;
    double for_floats; ///< The nearest double.
} Literal;

/// The ways to name the element that is tested: `x`, `x[4]`, `x[:, 4]` and `x[..., 4]`.
typedef enum { KEY_ELEMENT, KEY_FLAT_ROW, KEY_COLONS, KEY_ELLIPSIS } KeyForm;

/// The element that is tested.
typedef struct {
    KeyForm form;
    unsigned colons;
    size_t index_count;
    int64_t indices[EXPRESSION_MAX_BYTES / 2]; ///< If negative, from the end.
} Key;

/// The kinds of term. The first three are not tests, and only the parser sees them.
typedef enum { TERM_UNKNOWN, TERM_KEY, TERM_NUMBER, TERM_COMPARISON, TERM_MASK, TERM_AND } TermKind;

/// A part of an expression. `a | b` is held as `~(~a & ~b)`, and a mask is never part of an AND.
typedef struct Term {
    TermKind kind;
    const char *start; ///< In the text.
    CompactOp op;      ///< With `number`, the test `key OP number`. Never COMPACT_BETWEEN.
    Literal number;    ///< For a mask, an integer of up to 64 bits.
    const struct Term *left, *right;
    bool negated;
} Term;

/// An expression that makes sense, whatever array it is applied to.
typedef struct {
    Key key;
    const Term *test;
    Term terms[2 * EXPRESSION_MAX_BYTES]; ///< Room for the test and its parts.
} Expression;

/// Reads an expression, or stops the program and points at the mistake.
void expression_parse(const char *text, Expression *expression);
