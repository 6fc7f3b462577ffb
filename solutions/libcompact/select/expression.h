/// @file
/// The expression of compact-select: a condition on one element of each item, as NumPy spells it.
#pragma once

#include "npy/npy.h"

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

/// The kinds of term.
typedef enum { TERM_TEST, TERM_NOT, TERM_AND, TERM_OR } TermKind;

/// The test `key OP number`, or an operator on earlier terms.
typedef struct {
    TermKind kind;
    CompactOp op;   ///< Never COMPACT_BETWEEN.
    Literal number; ///< For COMPACT_ALL_BITS, an integer of up to 64 bits.
} Term;

/// An expression that makes sense, whatever array it is applied to.
typedef struct {
    Key key;
    size_t term_count;
    /// In postfix order; each takes a byte or more of the text. A mask is always the only test.
    Term terms[EXPRESSION_MAX_BYTES];
} Expression;

/// What is wrong with an expression.
typedef struct {
    const char *cause; ///< In static storage.
    size_t offset;     ///< Of the byte where it goes wrong.
} ExpressionError;

/// Reads an expression, or returns false and fills in the error.
bool expression_parse(const char *text, Expression *expression, ExpressionError *error);
