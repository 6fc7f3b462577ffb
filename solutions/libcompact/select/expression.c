// condition = test | any
// test      = key "&" mask | key OP number | number OP key [OP number]
// any       = all {"|" all}
// all       = factor {"&" factor}
// factor    = "~" factor | "(" condition ")" | function "(" key ")"
//
// In Python, ~ & and | bind tighter than a comparison, so here too their operands need parentheses.
#include "expression.h"

#include <math.h>
#include <string.h>

#define NEEDS_PARENTHESES "put each test in parentheses, as in (x>1) & (x<5) or ~(x>1)"
#define NO_ARITHMETIC "there is no arithmetic: a test compares x itself with a number"
#define MASK_STANDS_ALONE "a mask is the whole test: x&5 has all these bits, and ~(x&5) does not"

typedef struct {
    const char *token;
    CompactOp op;
    CompactOp mirrored; ///< For when its sides change places.
} Comparison;

static const Comparison comparisons[] = {
    {"<=", COMPACT_LESS_EQUAL, COMPACT_GREATER_EQUAL},
    {">=", COMPACT_GREATER_EQUAL, COMPACT_LESS_EQUAL},
    {"<", COMPACT_LESS, COMPACT_GREATER},
    {">", COMPACT_GREATER, COMPACT_LESS},
    {"==", COMPACT_EQUAL, COMPACT_EQUAL},
    {"!=", COMPACT_NOT_EQUAL, COMPACT_NOT_EQUAL},
};

/// Each is a pair of comparisons with the infinities, or its negation.
typedef struct {
    const char *name;
    CompactOp with_negative;
    CompactOp with_positive;
    bool negated;
} Function;

static const Function functions[] = {
    {"isfinite", COMPACT_GREATER, COMPACT_LESS, false},
    {"isnan", COMPACT_GREATER_EQUAL, COMPACT_LESS_EQUAL, true},
    {"isinf", COMPACT_NOT_EQUAL, COMPACT_NOT_EQUAL, true},
};

static const Comparison *accept_comparison(Parser *parser)
{
    for (size_t i = 0; i < sizeof comparisons / sizeof comparisons[0]; i++)
        if (parser_accept(parser, comparisons[i].token))
            return &comparisons[i];
    return NULL;
}

static const Function *accept_function(Parser *parser)
{
    for (size_t i = 0; i < sizeof functions / sizeof functions[0]; i++)
        if (parser_accept_name(parser, functions[i].name))
            return &functions[i];
    return NULL;
}

static bool sees(Parser parser, const char *token)
{
    return parser_accept(&parser, token);
}

static bool sees_comparison(Parser parser)
{
    return accept_comparison(&parser);
}

static bool sees_arithmetic(Parser parser)
{
    return !parser_at_end(&parser) && strchr("+-*/%^", *parser.next);
}

static bool sees_key(Parser parser)
{
    return parse_key(&parser, &(Key){0});
}

static bool sees_number(Parser parser)
{
    return parse_number(&parser, &(Literal){0});
}

static void add_operator(Expression *expression, TermKind kind)
{
    expression->terms[expression->term_count++] = (Term){.kind = kind};
}

static void add_test(Expression *expression, CompactOp op, Literal number)
{
    expression->terms[expression->term_count++] = (Term){TERM_TEST, op, number};
}

static bool has_mask(const Expression *expression)
{
    return expression->terms[0].op == COMPACT_ALL_BITS;
}

static bool same_key(const Key *a, const Key *b)
{
    return a->form == b->form && a->colons == b->colons && a->index_count == b->index_count &&
           memcmp(a->indices, b->indices, sizeof a->indices) == 0;
}

/// The first test sets the key, and the others must repeat it.
static bool parse_only_key(Parser *parser, Expression *expression)
{
    Parser before = *parser;
    Key key;
    if (!parse_key(parser, &key))
        return false;
    if (expression->term_count == 0)
        expression->key = key;
    return same_key(&key, &expression->key) ||
           parser_fail(&before, "every test must name the same element; select twice for two");
}

static bool expected_operator(Parser *parser)
{
    if (parser_at_end(parser))
        return parser_fail(parser,
                           "expected an operator; quote the expression, or the shell takes it");
    if (sees_arithmetic(*parser))
        return parser_fail(parser, NO_ARITHMETIC);
    return parser_fail(parser, "expected one of < <= > >= == !=, or & between x and a mask");
}

static bool parse_mask(Parser *parser, Expression *expression)
{
    if (expression->term_count > 0)
        return parser_fail(parser, MASK_STANDS_ALONE);
    Literal mask;
    if (!parse_integer(parser, &mask, "expected a mask: an integer of up to 64 bits"))
        return false;
    add_test(expression, COMPACT_ALL_BITS, mask);
    return true;
}

/// Reads what follows the key.
static bool parse_right_side(Parser *parser, Expression *expression)
{
    const Comparison *comparison = accept_comparison(parser);
    if (!comparison)
        return expected_operator(parser);
    if (sees_key(*parser))
        return parser_fail(parser, "x can only be compared with a number; np.isnan(x) finds NaN");
    Literal number;
    if (!parse_number(parser, &number))
        return false;
    add_test(expression, comparison->op, number);
    return true;
}

static bool parse_test_from_key(Parser *parser, Expression *expression)
{
    return parse_only_key(parser, expression) &&
           (parser_accept(parser, "&") ? parse_mask(parser, expression)
                                       : parse_right_side(parser, expression));
}

static bool parse_test_from_number(Parser *parser, Expression *expression)
{
    Literal number;
    if (!parse_number(parser, &number))
        return false;
    const Comparison *comparison = accept_comparison(parser);
    if (!comparison)
        return expected_operator(parser);
    if (!parse_only_key(parser, expression))
        return false;
    add_test(expression, comparison->mirrored, number);
    if (!sees_comparison(*parser))
        return true;
    if (!parse_right_side(parser, expression))
        return false;
    add_operator(expression, TERM_AND);
    return true;
}

static bool parse_call(Parser *parser, Expression *expression, const Function *function)
{
    if (!parser_accept(parser, "("))
        return parser_fail(parser, "expected (, as in np.isnan(x)");
    if (!parse_only_key(parser, expression))
        return false;
    add_test(expression, function->with_negative, (Literal){compact_real(-INFINITY), -INFINITY});
    add_test(expression, function->with_positive, (Literal){compact_real(INFINITY), INFINITY});
    add_operator(expression, TERM_AND);
    if (function->negated)
        add_operator(expression, TERM_NOT);
    return parse_closing(parser);
}

/// Fails with `cause`, unless what comes next is a mistake with a better explanation.
static bool unexpected(Parser *parser, const Expression *expression, const char *cause)
{
    bool joins = sees(*parser, "&") || sees(*parser, "|");
    if (has_mask(expression) && (joins || sees_comparison(*parser)))
        cause = MASK_STANDS_ALONE;
    else if (joins)
        cause = NEEDS_PARENTHESES;
    else if (sees_comparison(*parser))
        cause = "only x can be compared, and a range has it in the middle, as in 1<x<5";
    else if (sees_arithmetic(*parser))
        cause = NO_ARITHMETIC;
    else if (sees(*parser, "and") || sees(*parser, "or"))
        cause = "join tests with & or |, as in (x>1) & (x<5)";
    else if (sees(*parser, ","))
        cause = "a number has no commas; write 3.7 or 170000";
    return parser_fail(parser, cause);
}

static bool parse_condition(Parser *parser, Expression *expression);

static bool parse_factor(Parser *parser, Expression *expression)
{
    if (parser_accept(parser, "~")) {
        if (!parse_factor(parser, expression))
            return false;
        add_operator(expression, TERM_NOT);
        return true;
    }
    if (parser_accept(parser, "("))
        return parse_condition(parser, expression) &&
               (parser_accept(parser, ")") || unexpected(parser, expression, "expected )"));
    const Function *function = accept_function(parser);
    if (function)
        return parse_call(parser, expression, function);
    if (sees(*parser, "x") || sees_number(*parser))
        return parser_fail(parser, NEEDS_PARENTHESES);
    if (sees(*parser, "np.") || sees(*parser, "numpy."))
        return parser_fail(parser, "the only functions are np.isnan, np.isinf and np.isfinite");
    return parser_fail(parser, "expected x or a test, as in 'x>60', '1<x<5' or '~np.isnan(x)'");
}

static bool parse_all(Parser *parser, Expression *expression)
{
    if (!parse_factor(parser, expression))
        return false;
    while (!has_mask(expression) && parser_accept(parser, "&")) {
        if (!parse_factor(parser, expression))
            return false;
        add_operator(expression, TERM_AND);
    }
    return true;
}

static bool parse_any(Parser *parser, Expression *expression)
{
    if (!parse_all(parser, expression))
        return false;
    while (!has_mask(expression) && parser_accept(parser, "|")) {
        if (!parse_all(parser, expression))
            return false;
        add_operator(expression, TERM_OR);
    }
    return true;
}

static bool parse_condition(Parser *parser, Expression *expression)
{
    if (sees(*parser, "x") || sees_key(*parser))
        return parse_test_from_key(parser, expression);
    if (sees_number(*parser))
        return parse_test_from_number(parser, expression);
    return parse_any(parser, expression);
}

bool expression_parse(const char *text, Expression *expression, ExpressionError *error)
{
    Parser parser = {text, text, error};
    *expression = (Expression){0};
    if (strlen(text) > EXPRESSION_MAX_BYTES)
        return parser_fail(&parser, "the expression is over 256 bytes long");
    return parse_condition(&parser, expression) &&
           (parser_at_end(&parser) || unexpected(&parser, expression, "expected the end"));
}
