// The expression: what each spelling means, and where each mistake is pointed out.
#include "expression.h"

#include <stdio.h>
#include <stdlib.h>
#include <string.h>

static void print_key(FILE *to, const Key *key)
{
    fputs(key->form == KEY_ELEMENT ? "x" : key->form == KEY_ELLIPSIS ? "x[...," : "x[", to);
    for (unsigned i = 0; i < key->colons; i++)
        fputs(":,", to);
    for (unsigned i = 0; i < key->index_count; i++)
        fprintf(to, "%lld%c", (long long)key->indices[i], i + 1 < key->index_count ? ',' : ']');
}

static void print_term(FILE *to, Term term)
{
    static const char *const operators[] = {"<", "<=", ">", ">=", "==", "!=", "between", "&"};
    static const char *const kinds[] = {[TERM_NOT] = "not", [TERM_AND] = "and", [TERM_OR] = "or"};
    if (term.kind != TERM_TEST) {
        fprintf(to, " %s;", kinds[term.kind]);
        return;
    }
    fprintf(to, " %s ", operators[term.op]);
    CompactNumber number = term.number.for_integers;
    if (number.kind == COMPACT_SIGNED)
        fprintf(to, "int %lld", (long long)number.as.signed_integer);
    else if (number.kind == COMPACT_UNSIGNED)
        fprintf(to, "int %llu", (unsigned long long)number.as.unsigned_integer);
    else
        fprintf(to, "real %g", number.as.real);
    fprintf(to, ", %g;", term.number.for_floats);
}

/// The key and the terms in one fixed spelling, or the error after its offset.
static void describe(FILE *to, const char *text)
{
    Expression parsed;
    ExpressionError error;
    if (!expression_parse(text, &parsed, &error)) {
        fprintf(to, "%zu: %s", error.offset, error.cause);
        return;
    }
    print_key(to, &parsed.key);
    for (size_t i = 0; i < parsed.term_count; i++)
        print_term(to, parsed.terms[i]);
}

/// Each text, and how its description starts.
static const char *const cases[][2] = {
    {"x>60", "x > int 60, 60;"},
    {" x\t[ 4 ] <=  - 3.7 \n", "x[4] <= real -3.7, -3.7;"},
    {"x[-1]!=+.5e1", "x[-1] != real 5, 5;"},
    {"x[0x10]&0XfF", "x[16] & int 255, 255;"},
    {"x&0x1e3", "x & int 483, 483;"},
    {"x>=010", "x >= int 10, 10;"},
    {"x<1.", "x < real 1, 1;"},
    {"x==True", "x == int 1, 1;"},
    {"x==False", "x == int 0, 0;"},
    {"x!=NaN", "x != real nan, nan;"},
    {"x>-inf", "x > real -inf, -inf;"},
    {"x<1e999", "x < real inf, inf;"},
    {"x<18446744073709551615", "x < int 18446744073709551615, 1.84467e+19;"},
    {"x<18446744073709551616", "x < real inf, 1.84467e+19;"},
    {"x>-9223372036854775808", "x > int -9223372036854775808, -9.22337e+18;"},
    {"x>-9223372036854775809", "x > real -inf, -9.22337e+18;"},
    {"60<x", "x > int 60, 60;"},
    {"5>=x>1", "x <= int 5, 5; > int 1, 1; and;"},
    {"( ( x ) > ( - numpy . inf ) )", "x > real -inf, -inf;"},
    {"(np.nan)!=x", "x != real nan, nan;"},
    {"x [ : , -3 ] >0", "x[:,-3] > int 0, 0;"},
    {"x[:,:,1,2]>0", "x[:,:,1,2] > int 0, 0;"},
    {"~(x[...,1]&4)", "x[...,1] & int 4, 4; not;"},
    {"(x<1)|~(x<2)&(x<3)", "x < int 1, 1; < int 2, 2; not; < int 3, 3; and; or;"},
    {" np.isnan ( x[:,2] ) ", "x[:,2] >= real -inf, -inf; <= real inf, inf; and; not;"},
    {"", "0: expected x"},
    {"y>1", "0: expected x"},
    {"1<2", "2: expected x"},
    {"x>np.5", "2: expected a number"},
    {"x!=x", "3: x can only be compared with a number"},
    {"x>1<5", "3: only x can be compared"},
    {"(x>1", "4: expected )"},
    {"~x>1", "1: put each test in parentheses"},
    {"(x>1) & x<5", "8: put each test in parentheses"},
    {"x>1 and x<5", "4: join tests with &"},
    {"x%2==0", "1: there is no arithmetic"},
    {"x>2*3", "3: there is no arithmetic"},
    {"np.abs(x)>1", "0: the only functions are"},
    {"(x[:,0]>1)&(x[:,1]<5)", "12: every test must name the same element"},
    {"(x&4)==0", "5: a mask is the whole test"},
    {"(x&4)&(x>1)", "5: a mask is the whole test"},
    {"(x>1)&(x&4)", "9: a mask is the whole test"},
    {"x", "1: expected an operator; quote"},
    {"x=1", "1: expected one of"},
    {"x>", "2: expected a number"},
    {"x>--1", "3: expected a number"},
    {"x>0x1p3", "2: expected a number"},
    {"x>\u22121", "2: expected a number"},
    {"x>0x", "3: expected the end"},
    {"x>1e", "3: expected the end"},
    {"x>3,7", "3: a number has no commas"},
    {"x>1 & x<5", "4: put each test in parentheses"},
    {"x&1.0", "2: expected a mask"},
    {"x&0x10000000000000000", "2: expected a mask"},
    {"x[1.5]>0", "2: expected one integer"},
    {"x[:5,4]>0", "3: expected a comma"},
    {"x[1,2]>0", "3: expected ]"},
    {"x[18446744073709551615]>0", "22: no row is that long"},
};

static bool check(const char *text, const char *expected)
{
    char description[256];
    FILE *stream = fmemopen(description, sizeof description, "w");
    if (!stream)
        return false;
    describe(stream, text);
    fclose(stream);
    bool right = strncmp(description, expected, strlen(expected)) == 0;
    if (!right)
        printf("'%s' gave '%s', not '%s'\n", text, description, expected);
    return right;
}

int main(void)
{
    bool right = true;
    for (size_t i = 0; i < sizeof cases / sizeof cases[0]; i++)
        right &= check(cases[i][0], cases[i][1]);

    char longest[EXPRESSION_MAX_BYTES + 2] = "x<0x";
    memset(longest + 4, 'f', EXPRESSION_MAX_BYTES - 4);
    right &= check(longest, "x < real inf, 2.74306e+303;");
    longest[EXPRESSION_MAX_BYTES] = 'f';
    right &= check(longest, "0: the expression is over 256 bytes");
    return right ? EXIT_SUCCESS : EXIT_FAILURE;
}
