// One test goes to libcompact as it is. Several must come down to one range of keys, or to all but
// one range. A type's keys fall into a few runs in which no comparison changes its answer, so the
// expression is evaluated once for each run, and once for NaN.
#include "filter.h"
#include "errors.h"
#include "keys.h"

#include <math.h>

static CompactType compact_type(NpyType type)
{
    static const CompactType signed_types[] = {
        [1] = COMPACT_INT8, [2] = COMPACT_INT16, [4] = COMPACT_INT32, [8] = COMPACT_INT64};
    static const CompactType unsigned_types[] = {
        [1] = COMPACT_UINT8, [2] = COMPACT_UINT16, [4] = COMPACT_UINT32, [8] = COMPACT_UINT64};
    static const CompactType float_types[] = {
        [2] = COMPACT_FLOAT16, [4] = COMPACT_FLOAT32, [8] = COMPACT_FLOAT64};
    if (type.kind == NPY_FLOAT)
        return float_types[type.bytes];
    return type.kind == NPY_INT ? signed_types[type.bytes] : unsigned_types[type.bytes];
}

static bool holds(Order order, CompactOp op)
{
    switch (op) {
    case COMPACT_LESS:
        return order == BELOW;
    case COMPACT_LESS_EQUAL:
        return order == BELOW || order == SAME;
    case COMPACT_GREATER:
        return order == ABOVE;
    case COMPACT_GREATER_EQUAL:
        return order == ABOVE || order == SAME;
    case COMPACT_EQUAL:
        return order == SAME;
    default:
        return order != SAME;
    }
}

static bool keeps(const Expression *expression, NpyType type, CompactNumber key)
{
    bool stack[EXPRESSION_MAX_BYTES] = {false};
    size_t depth = 0;
    for (size_t i = 0; i < expression->term_count; i++) {
        Term term = expression->terms[i];
        if (term.kind == TERM_TEST) {
            stack[depth++] = holds(key_order(type, key, term.number), term.op);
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

static bool in_one_run(const Expression *expression, NpyType type, uint64_t first, uint64_t last)
{
    for (size_t i = 0; i < expression->term_count; i++) {
        Term term = expression->terms[i];
        if (term.kind == TERM_TEST && key_order(type, key_at(type, first), term.number) !=
                                          key_order(type, key_at(type, last), term.number))
            return false;
    }
    return true;
}

/// The last rank in the run that starts at `first`, by bisection.
static uint64_t end_of_run(const Expression *expression, NpyType type, uint64_t first)
{
    uint64_t low = first;
    uint64_t high = key_last_rank(type);
    while (low < high) {
        uint64_t middle = high - (high - low) / 2;
        if (in_one_run(expression, type, first, middle))
            low = middle;
        else
            high = middle - 1;
    }
    return low;
}

/// Finds the keys other than NaN that are kept, or if `inverted`, dropped. False if they have a
/// gap.
static bool find_range(const Expression *expression, NpyType type, bool inverted, Filter *filter)
{
    CompactTest range = {compact_type(type), 0, COMPACT_BETWEEN, compact_int(1), compact_int(0)};
    unsigned ranges = 0;
    bool was_inside = false;
    uint64_t first = 0;
    uint64_t last;
    do {
        last = end_of_run(expression, type, first);
        bool inside = keeps(expression, type, key_at(type, first)) != inverted;
        if (inside && !was_inside) {
            range.value = key_at(type, first);
            ranges++;
        }
        if (inside)
            range.upper = key_at(type, last);
        was_inside = inside;
        first = last + 1;
    } while (last < key_last_rank(type));
    *filter = (Filter){range, inverted};
    return ranges <= 1;
}

static Filter range_filter(const Expression *expression, NpyType type)
{
    // No range holds NaN, so a filter on floats is inverted exactly if it keeps NaN.
    Filter filter;
    bool inverted = type.kind == NPY_FLOAT && keeps(expression, type, compact_real(NAN));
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
    CompactTest test = {compact_type(type), .op = first.op, .value = first.number.for_integers};
    if (first.op == COMPACT_ALL_BITS) // Every other term is a negation.
        return (Filter){test, .inverted = expression->term_count % 2 == 0};
    // libcompact has no bools.
    if (expression->term_count > 1 || type.kind == NPY_BOOL)
        return range_filter(expression, type);
    if (type.kind == NPY_FLOAT)
        test.value = compact_real(first.number.for_floats);
    return (Filter){test, .inverted = false};
}
