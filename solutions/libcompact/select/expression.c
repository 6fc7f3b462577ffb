// condition = any {OP any}
// any       = all {"|" all}
// all       = factor {"&" factor}
// factor    = "~" factor | [function] "(" condition ")" | key | number
// key       = "x" ["[" (factor | axes factor {"," factor}) "]"]
// axes      = "..." "," | ":" "," {":" ","}
//
// This is Python's grammar, in which ~ & and | bind tighter than a comparison. Each operator then
// checks what kinds of term it was given, and so can say what is wrong with them.
#include "expression.h"
#include "die.h"

#include <ctype.h>
#include <errno.h>
#include <math.h>
#include <stdlib.h>
#include <string.h>

#define MASK_STANDS_ALONE "a mask is the whole test: x&5 has all these bits, and ~(x&5) does not"

typedef struct {
    const char *text;
    const char *next; ///< Never at a space.
    Term *free_term;
    Key *key;
    bool has_key;
} Parser;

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

static void require(const Parser *parser, bool is_right, const char *at, const char *cause)
{
    if (!is_right)
        die("%s\n  %.*s\n  %*s^", cause, EXPRESSION_MAX_BYTES, parser->text,
            (int)(at - parser->text), "");
}

static void move_to(Parser *parser, const char *at)
{
    parser->next = at + strspn(at, " \t\n\v\f\r");
}

static bool accept(Parser *parser, const char *token)
{
    bool found = strncmp(parser->next, token, strlen(token)) == 0;
    if (found)
        move_to(parser, parser->next + strlen(token));
    return found;
}

static void expect(Parser *parser, const char *token, const char *cause)
{
    bool found = accept(parser, token);
    require(parser, found, parser->next, cause);
}

/// Moves past `np.` or `numpy.`, if a name follows it.
static bool accept_module(Parser *parser)
{
    Parser ahead = *parser;
    bool found = (accept(&ahead, "np") || accept(&ahead, "numpy")) && accept(&ahead, ".") &&
                 isalpha((unsigned char)*ahead.next);
    if (found)
        *parser = ahead;
    return found;
}

static Term *add(Parser *parser, Term term)
{
    *parser->free_term = term;
    return parser->free_term++;
}

static Term *add_test(Parser *parser, const char *start, CompactOp op, Literal number)
{
    return add(parser, (Term){op == COMPACT_ALL_BITS ? TERM_MASK : TERM_COMPARISON, start, op,
                              .number = number});
}

static Term *negate(Term *test)
{
    test->negated = !test->negated;
    return test;
}

static bool is_test(const Term *term)
{
    return term->kind >= TERM_COMPARISON;
}

static Term *as_known(const Parser *parser, Term *term)
{
    require(parser, term->kind != TERM_UNKNOWN, term->start,
            accept_module(&(Parser){.next = term->start})
                ? "the only functions are np.isnan, np.isinf and np.isfinite"
                : "expected x or a test, as in 'x>60', '1<x<5' or '~np.isnan(x)'");
    return term;
}

static Term *as_test(const Parser *parser, Term *term)
{
    require(parser, is_test(as_known(parser, term)), term->start,
            "put each test in parentheses, as in (x>1) & (x<5) or ~(x>1)");
    return term;
}

static bool is_integer(const Term *term)
{
    return term->kind == TERM_NUMBER && term->number.for_integers.kind != COMPACT_REAL;
}

static Term *both(Parser *parser, Term *left, Term *right)
{
    require(parser, as_test(parser, left)->kind != TERM_MASK, left->start, MASK_STANDS_ALONE);
    require(parser, as_test(parser, right)->kind != TERM_MASK, right->start, MASK_STANDS_ALONE);
    return add(parser, (Term){TERM_AND, left->start, .left = left, .right = right});
}

static Term *compare(Parser *parser, const Term *left, Comparison comparison, const Term *right)
{
    require(parser, left->kind != TERM_MASK, left->start, MASK_STANDS_ALONE);
    if (left->kind != TERM_KEY) {
        require(parser, left->kind == TERM_NUMBER && right->kind == TERM_KEY, right->start,
                "only x can be compared, and a range has it in the middle, as in 1<x<5");
        return add_test(parser, left->start, comparison.mirrored, left->number);
    }
    require(parser, right->kind == TERM_NUMBER, right->start,
            right->kind == TERM_UNKNOWN
                ? "expected a number, such as 60, -3.7, 1e-3, 0xff or np.inf"
                : "x can only be compared with a number; np.isnan(x) finds NaN");
    return add_test(parser, left->start, comparison.op, right->number);
}

static CompactNumber integer(bool negative, uint64_t magnitude, bool overflowed)
{
    if (overflowed || (negative && magnitude > (uint64_t)INT64_MAX + 1))
        return compact_real(negative ? -INFINITY : INFINITY);
    return negative ? compact_int((int64_t)-magnitude) : compact_uint(magnitude);
}

/// It is an integer if reading it as a real takes no more characters. strtod knows inf and nan.
static Term parse_number(Parser *parser, const char *start)
{
    bool truth = accept(parser, "True");
    if (truth || accept(parser, "False"))
        return (Term){TERM_NUMBER, start, .number = {compact_uint(truth), truth}};
    bool negative = !accept(parser, "+") && accept(parser, "-");
    accept_module(parser);

    const char *digits = parser->next;
    bool hex = digits[0] == '0' && tolower((unsigned char)digits[1]) == 'x';
    char *real_end;
    char *integer_end;
    double real = strtod(digits, &real_end) * (negative ? -1 : 1);
    errno = 0;
    uint64_t magnitude = strtoull(digits, &integer_end, hex ? 16 : 10);
    // Both functions would take a second sign, and strtod a hexadecimal fraction.
    bool whole = integer_end == real_end;
    if (real_end == digits || *digits == '-' || *digits == '+' || (hex && !whole))
        return (Term){TERM_UNKNOWN, .start = start};
    Literal number = {whole ? integer(negative, magnitude, errno == ERANGE) : compact_real(real),
                      real};
    move_to(parser, real_end);
    return (Term){TERM_NUMBER, start, .number = number};
}

static Term *parse_factor(Parser *parser);
static Term *parse_condition(Parser *parser);

static Key parse_subscript(Parser *parser)
{
    static const char needs_comma[] = "expected a comma and an index, as in x[:,4]";
    Key key = {.form = accept(parser, "...") ? KEY_ELLIPSIS : KEY_FLAT_ROW};
    if (key.form == KEY_ELLIPSIS)
        expect(parser, ",", needs_comma);
    for (; key.form != KEY_ELLIPSIS && accept(parser, ":"); key.colons++) {
        key.form = KEY_COLONS;
        expect(parser, ",", needs_comma);
    }
    do {
        const Term *index = parse_factor(parser);
        CompactNumber number = index->number.for_integers;
        require(parser, is_integer(index), index->start,
                "expected one integer, an index, as in x[:,4]");
        require(parser, number.kind == COMPACT_SIGNED || number.as.signed_integer >= 0,
                index->start, "no row is that long");
        key.indices[key.index_count++] = number.as.signed_integer;
    } while (key.form != KEY_FLAT_ROW && accept(parser, ","));
    expect(parser, "]", "expected ], as in x[4], x[:,4] or x[:,1,2]");
    return key;
}

/// Reads what follows an `x`. The first key is the expression's, and the others must repeat it.
static Term parse_key(Parser *parser, const char *start)
{
    Key key = accept(parser, "[") ? parse_subscript(parser) : (Key){0};
    require(parser, !parser->has_key || memcmp(&key, parser->key, sizeof key) == 0, start,
            "every test must name the same element; select twice for two");
    *parser->key = key;
    parser->has_key = true;
    return (Term){TERM_KEY, .start = start};
}

/// The cause to give for what follows a condition, where its end should be.
static const char *cause_after(Parser parser, const Term *condition, const char *otherwise)
{
    if (*parser.next && strchr("+-*/%^", *parser.next))
        return "there is no arithmetic: a test compares x itself with a number";
    if (accept(&parser, "and") || accept(&parser, "or"))
        return "join tests with & or |, as in (x>1) & (x<5)";
    if (accept(&parser, ","))
        return "a number has no commas; write 3.7 or 170000";
    return is_test(condition) ? otherwise
                              : "expected one of < <= > >= == !=, or & between x and a mask";
}

static Term *parse_call(Parser *parser, const char *start, Function function)
{
    expect(parser, "(", "expected (, as in np.isnan(x)");
    const Term *key = parse_factor(parser);
    require(parser, key->kind == TERM_KEY, key->start,
            "expected x, or an element of it such as x[:,4]");
    expect(parser, ")", "expected )");
    Literal low = {compact_real(-INFINITY), -INFINITY}, high = {compact_real(INFINITY), INFINITY};
    Term *test = both(parser, add_test(parser, start, function.with_negative, low),
                      add_test(parser, start, function.with_positive, high));
    return function.negated ? negate(test) : test;
}

static Term *parse_factor(Parser *parser)
{
    const char *start = parser->next;
    if (accept(parser, "~"))
        return negate(as_test(parser, parse_factor(parser)));
    if (accept(parser, "(")) {
        Term *inner = parse_condition(parser);
        expect(parser, ")", cause_after(*parser, inner, "expected )"));
        return inner;
    }
    if (accept(parser, "x"))
        return add(parser, parse_key(parser, start));
    accept_module(parser);
    for (size_t i = 0; i < sizeof functions / sizeof *functions; i++)
        if (accept(parser, functions[i].name))
            return parse_call(parser, start, functions[i]);
    return add(parser, parse_number(parser, start));
}

static Term *parse_all(Parser *parser)
{
    Term *left = parse_factor(parser);
    while (accept(parser, "&")) {
        require(parser, parser->has_key || left->kind != TERM_NUMBER, left->start,
                "a mask comes after x, as in x&5");
        Term *right = parse_factor(parser);
        if (left->kind == TERM_KEY && (right->kind == TERM_NUMBER || right->kind == TERM_UNKNOWN)) {
            require(parser, is_integer(right), right->start,
                    "expected a mask: an integer of up to 64 bits");
            left = add_test(parser, left->start, COMPACT_ALL_BITS, right->number);
        } else {
            left = both(parser, left, right);
        }
    }
    return left;
}

static Term *parse_any(Parser *parser)
{
    Term *left = parse_all(parser);
    while (accept(parser, "|"))
        left = negate(both(parser, negate(left), negate(parse_all(parser))));
    return left;
}

static const Comparison *accept_comparison(Parser *parser)
{
    for (size_t i = 0; i < sizeof comparisons / sizeof *comparisons; i++)
        if (accept(parser, comparisons[i].token))
            return &comparisons[i];
    return NULL;
}

/// As in Python, `a < b < c` means `(a < b) & (b < c)`.
static Term *parse_condition(Parser *parser)
{
    Term *left = as_known(parser, parse_any(parser));
    Term *chain = NULL;
    for (const Comparison *comparison; (comparison = accept_comparison(parser));) {
        Term *right = parse_any(parser);
        Term *link = compare(parser, left, *comparison, right);
        chain = chain ? both(parser, chain, link) : link;
        left = right;
    }
    return chain ? chain : left;
}

void expression_parse(const char *text, Expression *expression)
{
    Parser parser = {text, text, expression->terms, &expression->key, false};
    move_to(&parser, text);
    require(&parser, strlen(text) <= EXPRESSION_MAX_BYTES, text,
            "the expression is over 256 bytes long");
    const Term *test = expression->test = parse_condition(&parser);
    require(&parser, !*parser.next, parser.next, cause_after(parser, test, "expected the end"));
    require(&parser, is_test(test), parser.next,
            "expected an operator; quote the expression, or the shell takes it");
}
