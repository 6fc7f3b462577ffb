#include "cost.h"
#include "base/files.h"

#include <stdlib.h>

enum { METRICS = 4, FAR = 2, ITEMS_PER_TRIFLE = 64 };

static const char *const NAMES[METRICS] = {"instructions", "sectors", "bank conflicts", "atomics"};

typedef struct {
    unsigned long items, counts[METRICS];
} Cost;

static Cost read_cost(const char *row)
{
    char *end = NULL;
    Cost cost = {.items = strtoul(row, &end, 10)};
    for (int i = 0; i < METRICS && *end == ','; i++)
        cost.counts[i] = strtoul(end + 1, &end, 10);
    return cost;
}

static const char *row_of(const char *label, Cost cost)
{
    return format("    %-24s %12lu %8lu %15lu %8lu", label, cost.counts[0], cost.counts[1],
                  cost.counts[2], cost.counts[3]);
}

static const char *remark_on(Cost yours, Cost solution, const char *advice)
{
    Words far = NO_WORDS;
    // The trifle allows for a few of something that the solution has none of.
    for (int i = 0; i < METRICS; i++)
        if (yours.counts[i] > FAR * solution.counts[i] + solution.items / ITEMS_PER_TRIFLE)
            far = append(far, NAMES[i]);
    return *far ? format("  far more %s than the solution%s", join(far, " and "), advice) : "";
}

const char *cost_report(const Answer *answer, Verdict verdict, const char *advice)
{
    Cost yours = read_cost(fact(verdict.facts, "cost"));
    Cost solution =
        read_cost(after(read_file(in_root(COSTS_FILE)), format("\n%s,", answer->exercise->id)));
    if (yours.items == 0)
        return "";
    const char *table =
        format("  %-26s %12s %8s %15s %8s", format("cost on %lu items:", yours.items), NAMES[0],
               NAMES[1], NAMES[2], NAMES[3]);
    if (equal(answer->source, in_root(answer->exercise->solution)))
        return add_line(table, row_of("the solution", yours));
    table = add_line(table, row_of("yours", yours));
    if (solution.items != yours.items)
        return table;
    return add_line(add_line(table, row_of("the solution", solution)),
                    remark_on(yours, solution, advice));
}
