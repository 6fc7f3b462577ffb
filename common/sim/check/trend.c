#include "trend.h"

#include "sim/exec/access.h"
#include "sim/ops/compute.h"

#include <math.h>

enum {
    BUCKETS = 1 << 14,
    RUNS_TO_TELL = 3,
    TURNS_OF_AN_INNER_LOOP = 2 * RUNS_TO_TELL, ///< By then, the loop around it has run that often.
};

#define TOO_MANY_STEPS 0x1p31 // A counter that far from its end has wrapped around.

/// One lane's distance between a comparison's operands, or its address.
typedef struct {
    double value, step;
    uint64_t seen_at;
    uint32_t runs, turns;
} Series;

typedef struct Followed {
    const Warp *warp;
    const Instruction *in;
    struct Followed *in_bucket, *older;
    Series lanes[WARP_LANES];
} Followed;

static Followed *buckets[BUCKETS], *newest;

static Followed *find(const Warp *warp, const Instruction *in)
{
    Followed **bucket = &buckets[(warp->first_thread / WARP_LANES * 61 + in->rank) % BUCKETS];
    for (Followed *followed = *bucket; followed; followed = followed->in_bucket)
        if (followed->warp == warp && followed->in == in)
            return followed;
    Followed *followed = allocate(1, sizeof *followed);
    *followed = (Followed){warp, in, *bucket, .older = newest};
    return newest = *bucket = followed;
}

static double distance(const Instruction *in, uint64_t a, uint64_t b)
{
    Type type = in->source_type;
    if (type.kind == TYPE_FLOAT)
        return fabs(float_value(in, type, a) - float_value(in, type, b));
    if (in->comparison == EQUAL || in->comparison == (LESS | GREATER)) // These may wrap around.
        return (double)smaller((a - b) & type.mask, (b - a) & type.mask);
    return (double)((greatest(type, a, b) - least(type, a, b)) & type.mask);
}

static bool closes_loop(const Instruction *in)
{
    return in->opcode->traits & BRANCHES && in->function->code.items[in->target].rank <= in->rank;
}

void trend_follow(const Warp *warp, const Instruction *in, LaneMask lanes)
{
    if (!in->comparison && !in->address_count && !closes_loop(in))
        return;
    Followed *followed = find(warp, in);
    FOR_EACH_LANE (lane, lanes) {
        Series *series = &followed->lanes[lane];
        double value = in->comparison
                           ? distance(in, source(warp, in, 0, lane), source(warp, in, 1, lane))
                           : (double)address_in_lane(warp, in->addresses, lane);
        double step = series->runs++ ? value - series->value : 0;
        series->turns += step * series->step < 0;
        series->step = step < 0 || step > 0 ? step : series->step;
        series->value = value;
        series->seen_at = launch.instructions;
    }
}

static Trend trend_of(const Instruction *in, const Series *series)
{
    if (series->runs < RUNS_TO_TELL || series->turns >= TURNS_OF_AN_INNER_LOOP)
        return TREND_UNCLEAR;
    bool ending = in->comparison ? series->value < -series->step * TOO_MANY_STEPS
                                 : series->step != 0 && !series->turns;
    return ending              ? TREND_ENDING
           : series->turns     ? TREND_UNCLEAR
           : series->step != 0 ? TREND_RECEDING
                               : TREND_STILL;
}

Trend trend_since(uint64_t since)
{
    Trend trend = TREND_STILL;
    for (const Followed *followed = newest; followed; followed = followed->older)
        for (const Series *series = followed->lanes; series < followed->lanes + WARP_LANES;
             series++)
            if (series->seen_at >= since)
                trend = (Trend)larger(trend, trend_of(followed->in, series));
    return trend;
}

const Instruction *trend_outer_loop(const Warp *warp, uint64_t since)
{
    const Instruction *outer = NULL;
    uint32_t fewest_runs = UINT32_MAX;
    for (const Followed *followed = newest; followed; followed = followed->older) {
        const Series *series = &followed->lanes[first_lane(warp->active)];
        if (followed->warp == warp && closes_loop(followed->in) && series->seen_at >= since &&
            series->runs < fewest_runs) {
            outer = followed->in;
            fewest_runs = series->runs;
        }
    }
    return outer;
}

void trend_forget(void)
{
    if (newest)
        memset((void *)buckets, 0, sizeof buckets);
    for (Followed *older; newest; newest = older) {
        older = newest->older;
        free(newest);
    }
}
