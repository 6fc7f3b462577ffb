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

/// Whether the test keeps the first of these keys. It shortens them to a run with that answer.
static bool keeps(const Term *test, NpyType type, Range *run)
{
    if (test->kind == TERM_AND)
        return (keeps(test->left, type, run) && keeps(test->right, type, run)) != test->negated;
    Range range = range_of(type, *test);
    if (type.kind == NPY_BOOL && range.last > 0) // Every byte but 0 goes with 1.
        range.last = range.first <= 1 ? UINT8_MAX : 0;
    uint64_t last = run->first < range.first ? range.first - 1 : range.last;
    if (run->first <= last && last < run->last)
        run->last = last;
    bool inside = range.first <= run->first && run->first <= range.last;
    return (inside != (test->op == COMPACT_NOT_EQUAL)) != test->negated;
}

/// Finds the keys other than NaN that are kept, or if `inverted`, dropped. False if they have a
/// gap.
static bool find_range(const Term *test, NpyType type, bool inverted, Filter *filter)
{
    Term any = {.op = COMPACT_LESS_EQUAL, .number = {compact_real(INFINITY), INFINITY}};
    Range all = range_of(type, any);
    CompactTest between = {test_of(type, any).type, 0, COMPACT_BETWEEN, compact_int(1),
                           compact_int(0)};
    unsigned ranges = 0;
    bool was_inside = false;
    for (Range run = all;; run = (Range){run.last + 1, all.last}) {
        bool inside = keeps(test, type, &run) != inverted;
        if (inside && !was_inside) {
            between.value = key_at(type, run.first);
            ranges++;
        }
        if (inside)
            between.upper = key_at(type, run.last);
        was_inside = inside;
        if (run.last == all.last)
            break;
    }
    *filter = (Filter){between, inverted};
    return ranges <= 1;
}

Filter filter_for(const Term *test, NpyType type)
{
    if (test->kind == TERM_MASK ||
        (test->kind == TERM_COMPARISON && !test->negated && type.kind != NPY_BOOL))
        return (Filter){test_of(type, *test), .inverted = test->negated};

    // No range holds NaN, so a filter on floats is inverted exactly if it keeps NaN.
    Filter filter;
    Range lowest_nan = {0, 0};
    bool inverted = type.kind == NPY_FLOAT && keeps(test, type, &lowest_nan);
    if (find_range(test, type, inverted, &filter))
        return filter;
    if (!find_range(test, type, !inverted, &filter))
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
