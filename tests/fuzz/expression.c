// Any text is read as an expression in which the two forms of each number agree, or refused at a
// place inside it.
// Sources: solutions/libcompact/select/expression.c solutions/libcompact/src/key_test.c
// Options: -Wl,--wrap=die
#include "expression.h"
#include "refusal.h"

#include <math.h>
#include <stdlib.h>
#include <string.h>

static bool is_sound(Term term)
{
    if (term.kind == TERM_AND)
        return is_sound(*term.left) && is_sound(*term.right);
    CompactNumber exact = term.number.for_integers;
    double nearest = term.number.for_floats;
    if (exact.kind == COMPACT_SIGNED)
        return (double)exact.as.signed_integer == nearest;
    if (exact.kind == COMPACT_UNSIGNED)
        return (double)exact.as.unsigned_integer == nearest;
    bool beyond_64_bits = isinf(exact.as.real) && fabs(nearest) >= 0x1p63;
    return term.op != COMPACT_ALL_BITS &&
           (exact.as.real == nearest || isnan(nearest) || beyond_64_bits);
}

int LLVMFuzzerTestOneInput(const uint8_t *bytes, size_t count)
{
    char *text = strndup((const char *)bytes, count);
    if (!text)
        return 0;
    Expression expression;
    if (!setjmp(refusal)) {
        expression_parse(text, &expression);
        if (!is_sound(*expression.test))
            abort();
    } else if (strlen(strrchr(refusal_text, '\n')) > strlen("\n  ^") + strlen(text)) {
        abort();
    }
    free(text);
    return 0;
}
