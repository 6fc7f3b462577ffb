// number = "(" number ")" | "True" | "False" | ["+" | "-"] magnitude
// key    = "(" key ")" | "x" ["[" (integer | axes integer {"," integer}) "]"]
// axes   = "..." "," | ":" "," {":" ","}
#include "parser.h"

#include <ctype.h>
#include <errno.h>
#include <math.h>
#include <stdlib.h>
#include <string.h>

static void skip_spaces(Parser *parser)
{
    while (isspace((unsigned char)*parser->next))
        parser->next++;
}

bool parser_fail(Parser *parser, const char *cause)
{
    skip_spaces(parser);
    *parser->error = (ExpressionError){cause, (size_t)(parser->next - parser->start)};
    return false;
}

bool parser_accept(Parser *parser, const char *token)
{
    skip_spaces(parser);
    size_t length = strlen(token);
    bool found = strncmp(parser->next, token, length) == 0;
    parser->next += found ? length : 0;
    return found;
}

bool parser_accept_name(Parser *parser, const char *name)
{
    Parser ahead = *parser;
    bool has_module = parser_accept(&ahead, "np") || parser_accept(&ahead, "numpy");
    if ((has_module && !parser_accept(&ahead, ".")) || !parser_accept(&ahead, name))
        return false;
    *parser = ahead;
    return true;
}

bool parser_at_end(Parser *parser)
{
    skip_spaces(parser);
    return !*parser->next;
}

bool parse_closing(Parser *parser)
{
    return parser_accept(parser, ")") || parser_fail(parser, "expected )");
}

static Literal integer_literal(bool negative, uint64_t magnitude, bool overflowed, double nearest)
{
    if (overflowed || (negative && magnitude > (uint64_t)INT64_MAX + 1))
        return (Literal){compact_real(negative ? -INFINITY : INFINITY), nearest};
    return (Literal){negative ? compact_int((int64_t)-magnitude) : compact_uint(magnitude),
                     nearest};
}

/// Leaves the name of one of NumPy's constants for strtod, which knows it.
static void skip_module(Parser *parser)
{
    static const char *const constants[] = {"inf", "nan", "Inf", "NaN"};
    for (size_t i = 0; i < sizeof constants / sizeof constants[0]; i++)
        if (parser_accept_name(parser, constants[i]))
            parser->next -= strlen(constants[i]);
}

/// It is an integer if reading it as a real takes no more characters.
static bool parse_magnitude(Parser *parser, bool negative, Literal *number)
{
    const char *digits = parser->next;
    bool hex = digits[0] == '0' && tolower((unsigned char)digits[1]) == 'x';
    char *real_end;
    char *integer_end;
    double real = strtod(digits, &real_end) * (negative ? -1 : 1);
    errno = 0;
    uint64_t magnitude = strtoull(digits, &integer_end, hex ? 16 : 10);

    // Both functions would take a second sign, and strtod a hexadecimal fraction.
    bool integer = integer_end == real_end;
    if (real_end == digits || *digits == '-' || *digits == '+' || (hex && !integer))
        return parser_fail(parser, "expected a number, such as 60, -3.7, 1e-3, 0xff or np.inf");
    *number = integer ? integer_literal(negative, magnitude, errno == ERANGE, real)
                      : (Literal){compact_real(real), real};
    parser->next = real_end;
    return true;
}

bool parse_number(Parser *parser, Literal *number)
{
    if (parser_accept(parser, "("))
        return parse_number(parser, number) && parse_closing(parser);
    bool truth = parser_accept(parser, "True");
    if (truth || parser_accept(parser, "False")) {
        *number = (Literal){compact_uint(truth), truth};
        return true;
    }
    bool negative = !parser_accept(parser, "+") && parser_accept(parser, "-");
    skip_spaces(parser);
    skip_module(parser);
    return parse_magnitude(parser, negative, number);
}

bool parse_integer(Parser *parser, Literal *number, const char *cause)
{
    Parser before = *parser;
    return (parse_number(parser, number) && number->for_integers.kind != COMPACT_REAL) ||
           parser_fail(&before, cause);
}

static bool parse_index(Parser *parser, Key *key)
{
    if (key->index_count == NPY_MAX_DIMENSIONS)
        return parser_fail(parser, "no array has that many dimensions");
    Literal literal;
    if (!parse_integer(parser, &literal, "expected one integer, an index, as in x[:,4]"))
        return false;
    CompactNumber number = literal.for_integers;
    if (number.kind == COMPACT_UNSIGNED && number.as.unsigned_integer > INT64_MAX)
        return parser_fail(parser, "no row is that long");
    key->indices[key->index_count++] = number.as.signed_integer;
    return true;
}

static bool parse_comma(Parser *parser)
{
    return parser_accept(parser, ",") ||
           parser_fail(parser, "expected a comma and an index, as in x[:,4]");
}

static bool parse_axes(Parser *parser, Key *key)
{
    if (parser_accept(parser, "...")) {
        key->form = KEY_ELLIPSIS;
        return parse_comma(parser);
    }
    for (; parser_accept(parser, ":"); key->colons++)
        if (!parse_comma(parser))
            return false;
    key->form = key->colons ? KEY_COLONS : KEY_FLAT_ROW;
    return true;
}

static bool parse_subscript(Parser *parser, Key *key)
{
    if (!parse_axes(parser, key) || !parse_index(parser, key))
        return false;
    while (key->form != KEY_FLAT_ROW && parser_accept(parser, ","))
        if (!parse_index(parser, key))
            return false;
    return parser_accept(parser, "]") ||
           parser_fail(parser, "expected ], as in x[4], x[:,4] or x[:,1,2]");
}

bool parse_key(Parser *parser, Key *key)
{
    if (parser_accept(parser, "("))
        return parse_key(parser, key) && parse_closing(parser);
    if (!parser_accept(parser, "x"))
        return parser_fail(parser, "expected x, or an element of it such as x[:,4]");
    *key = (Key){.form = KEY_ELEMENT};
    return !parser_accept(parser, "[") || parse_subscript(parser, key);
}
