// One test goes to libcompact as it is. Several must come down to one range of keys, or to all but
// one range. libcompact says which keys pass each comparison. Between the ends of those ranges no
// answer changes, so the expression is evaluated once for each such run of keys, and once for NaN.
//
// A key's *rank* is its position among its type's bit patterns in rising order. A float's lowest
// and highest ranks are NaNs.
#include "filter.h"
#include "../src/key_test.h"
#include "die.h"

#include <math.h>

enum { NAN_RANK = 0 };

/// The keys from one rank to another. There are none if `first` is above `last`.
typedef struct {
    uint64_t first, last;
} Range;

/// libcompact has no bools, so they are bytes.
static CompactTest test_of(NpyType type, Term term)
{
    static const CompactType signed_types[] = {
        [1] = COMPACT_INT8, [2] = COMPACT_INT16, [4] = COMPACT_INT32, [8] = COMPACT_INT64};
    static const CompactType unsigned_types[] = {
        [1] = COMPACT_UINT8, [2] = COMPACT_UINT16, [4] = COMPACT_UINT32, [8] = COMPACT_UINT64};
    static const CompactType float_types[] = {
        [2] = COMPACT_FLOAT16, [4] = COMPACT_FLOAT32, [8] = COMPACT_FLOAT64};
    CompactTest test = {.op = term.op, .value = term.number.for_integers};
    test.type = type.kind == NPY_FLOAT ? float_types[type.bytes]
                : type.kind == NPY_INT ? signed_types[type.bytes]
                                       : unsigned_types[type.bytes];
    if (type.kind == NPY_FLOAT && term.op != COMPACT_ALL_BITS)
        test.value = compact_real(term.number.for_floats);
    return test;
}

static uint64_t top_bit(NpyType type)
{
    return UINT64_C(1) << (8 * type.bytes - 1);
}

static uint64_t rank_of(NpyType type, uint64_t bits)
{
    uint64_t top = top_bit(type);
    if (type.kind == NPY_FLOAT && bits & top)
        return ~bits & (top - 1);
    return type.kind == NPY_FLOAT || type.kind == NPY_INT ? bits ^ top : bits;
}

static CompactNumber key_at(NpyType type, uint64_t rank)
{
    uint64_t top = top_bit(type);
    if (type.kind != NPY_FLOAT)
        return type.kind == NPY_INT ? compact_int((int64_t)(rank - top)) : compact_uint(rank);
    uint64_t bits = rank & top ? rank ^ top : ~rank;
    return compact_real(npy_number(&(NpyArray){{NPY_FLOAT, type.bytes, false}, .data = &bits}, 0));
}

static void extend(Range *range, uint64_t rank)
{
    range->first = rank < range->first ? rank : range->first;
    range->last = rank > range->last ? rank : range->last;
}

/// The keys that pass a comparison, or for "not equal", those that fail it.
static Range range_of(NpyType type, Term term)
{
    CompactTest test = test_of(type, term);
    KeyTest keys;
    if (compact_key_test(&test, type.bytes, &keys) != COMPACT_OK)
        die("libcompact refuses a comparison");
    Range range = {UINT64_MAX, 0};
    for (unsigned set = 0; set <= 1; set++) {
        Magnitudes passing = set ? keys.set : keys.clear;
        if (passing.count > 0) {
            extend(&range, rank_of(type, set * keys.top + passing.first));
            extend(&range, rank_of(type, set * keys.top + passing.first + passing.count - 1));
        }
    }
    return range;
}

static bool keeps(const Expression *expression, NpyType type, uint64_t rank)
{
    if (type.kind == NPY_BOOL)
        rank = rank != 0;
    bool stack[EXPRESSION_MAX_BYTES] = {false};
    size_t depth = 0;
    for (size_t i = 0; i < expression->term_count; i++) {
        Term term = expression->terms[i];
        if (term.kind == TERM_TEST) {
            Range range = range_of(type, term);
            bool inside = range.first <= rank && rank <= range.last;
            stack[depth++] = inside != (term.op == COMPACT_NOT_EQUAL);
        } else if (term.kind == TERM_NOT) {
            stack[depth - 1] = !stack[depth - 1];
        } else {
            bool right = stack[--depth];
            bool left = stack[depth - 1];
            stack[depth - 1] = term.kind == TERM_AND ? left && right : left || right;
        }
    }
    return stack[0];
}

/// The last rank of the run that starts these keys.
static uint64_t end_of_run(const Expression *expression, NpyType type, Range keys)
{
    for (size_t i = 0; i < expression->term_count; i++) {
        if (expression->terms[i].kind != TERM_TEST)
            continue;
        Range range = range_of(type, expression->terms[i]);
        uint64_t last = keys.first < range.first ? range.first - 1 : range.last;
        if (keys.first <= last && last < keys.last)
            keys.last = last;
    }
    return keys.last;
}

/// Finds the keys other than NaN that are kept, or if `inverted`, dropped. False if they have a
/// gap.
static bool find_range(const Expression *expression, NpyType type, bool inverted, Filter *filter)
{
    Term any = {TERM_TEST, COMPACT_LESS_EQUAL, {compact_real(INFINITY), INFINITY}};
    Range left = range_of(type, any);
    CompactTest test = {test_of(type, any).type, 0, COMPACT_BETWEEN, compact_int(1),
                        compact_int(0)};
    unsigned ranges = 0;
    bool was_inside = false;
    uint64_t last;
    do {
        last = end_of_run(expression, type, left);
        bool inside = keeps(expression, type, left.first) != inverted;
        if (inside && !was_inside) {
            test.value = key_at(type, left.first);
            ranges++;
        }
        if (inside)
            test.upper = key_at(type, last);
        was_inside = inside;
        left.first = last + 1;
    } while (last < left.last);
    *filter = (Filter){test, inverted};
    return ranges <= 1;
}

static Filter range_filter(const Expression *expression, NpyType type)
{
    // No range holds NaN, so a filter on floats is inverted exactly if it keeps NaN.
    Filter filter;
    bool inverted = type.kind == NPY_FLOAT && keeps(expression, type, NAN_RANK);
    if (find_range(expression, type, inverted, &filter))
        return filter;
    if (!find_range(expression, type, !inverted, &filter))
        die("the expression keeps several separate ranges, and libcompact tests one; "
            "select in several steps");
    if (type.kind == NPY_FLOAT && inverted)
        die("the expression keeps a range and NaN, and libcompact's ranges never hold NaN; "
            "add & ~np.isnan(x) to drop it");
    if (type.kind == NPY_FLOAT)
        die("the expression drops a range and NaN, and libcompact can drop only the range; "
            "add | np.isnan(x), and then select ~np.isnan(x) from the result");
    return filter;
}

Filter filter_for(const Expression *expression, NpyType type)
{
    Term first = expression->terms[0];
    if (first.op == COMPACT_ALL_BITS) // Every other term is a negation.
        return (Filter){test_of(type, first), .inverted = expression->term_count % 2 == 0};
    if (expression->term_count > 1 || type.kind == NPY_BOOL)
        return range_filter(expression, type);
    return (Filter){test_of(type, first), .inverted = false};
}
