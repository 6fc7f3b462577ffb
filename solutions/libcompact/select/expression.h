/// @file
/// The expression of compact-select: a condition on one element of each item, as NumPy spells it.
#pragma once

#include "parser.h"

/// A longer expression is refused. No integer in one this short is too large for a double.
enum { EXPRESSION_MAX_BYTES = 256 };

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

/// Reads an expression, or returns false and fills in the error.
bool expression_parse(const char *text, Expression *expression, ExpressionError *error);
