// Finds what an arithmetic instruction does with unknown bits by trying other values for them, and
// seeing which bits of the result change. So `unknown & 0` is known, and no opcode needs a rule.
#include "taint.h"

enum { SOURCES = 4, EVERY_SOURCE = SOURCES };

/// The extremes of unsigned and signed numbers, at every width.
static const uint64_t PATTERNS[] = {0, UINT64_MAX, 0x8080808080808080, 0x7f7f7f7f7f7f7f7f};

typedef struct {
    const Warp *warp;
    const Instruction *in;
    unsigned part;
    LaneMask lanes;
    Lanes actual;
    Unknown *unknowns;
} Trial;

static void compute_with(const Trial *trial, unsigned varied, const Lanes *filling, Lanes *result)
{
    Lanes changed[SOURCES];
    const Lanes *sources[SOURCES];
    for (unsigned i = 0; i < SOURCES; i++) {
        Row row = trial->in->sources[i];
        sources[i] = operand(trial->warp, row);
        LaneMask unknown = unknown_lanes(trial->warp, row) & trial->lanes;
        if (!filling || !unknown || (varied != i && varied != EVERY_SOURCE))
            continue;
        changed[i] = *sources[i];
        FOR_EACH_LANE (lane, unknown) {
            uint64_t bits = unknown_in(trial->warp, row, lane).bits;
            changed[i].lane[lane] = (changed[i].lane[lane] & ~bits) | (filling->lane[lane] & bits);
        }
        sources[i] = &changed[i];
    }
    trial->in->opcode->compute(trial->in, sources, trial->part, result);
}

/// Whether a source steers an instruction that otherwise only moves bits, as selp's third does.
static bool steers(const Instruction *in, unsigned index)
{
    return !(in->opcode->traits & MOVES_BITS) || (in->opcode->variant >> index & 1);
}

static void try_filling(const Trial *trial, unsigned varied, const Lanes *filling)
{
    Lanes result;
    compute_with(trial, varied, filling, &result);
    FOR_EACH_LANE (lane, trial->lanes) {
        Unknown *unknown = &trial->unknowns[lane];
        uint64_t changed = result.lane[lane] ^ trial->actual.lane[lane];
        for (unsigned i = 0; i < SOURCES && changed & ~unknown->bits; i++) {
            Unknown cause = unknown_in(trial->warp, trial->in->sources[i], lane);
            if (cause.bits && (varied == i || varied == EVERY_SOURCE)) {
                unknown->derived |= cause.derived || steers(trial->in, i);
                unknown->origin = cause.origin;
                unknown->via = cause.via;
            }
        }
        unknown->bits |= changed;
    }
}

static void try_patterns(const Trial *trial, unsigned varied)
{
    for (size_t i = 0; i < COUNT_OF(PATTERNS); i++) {
        Lanes filling;
        for (unsigned lane = 0; lane < WARP_LANES; lane++)
            filling.lane[lane] = PATTERNS[i];
        try_filling(trial, varied, &filling);
    }
}

/// An unknown value has a random term, which moves keep and integer sums add up. So `sum - own`, by
/// which a scan becomes exclusive, is known again. A term of 0 asks taint_result for a new one.
static void follow_terms(const Trial *trial)
{
    const Instruction *in = trial->in;
    const char *name = in->opcode->name;
    bool adds = strcmp(name, "add") == 0, subtracts = strcmp(name, "sub") == 0;
    bool moves = strcmp(name, "mov") == 0 || strcmp(name, "selp") == 0 || strcmp(name, "cvt") == 0;
    FOR_EACH_LANE (lane, trial->lanes) {
        Unknown *unknown = &trial->unknowns[lane];
        Unknown a = unknown_in(trial->warp, in->sources[0], lane);
        Unknown b = unknown_in(trial->warp, in->sources[1], lane);
        bool have_terms = (a.origin.term || !a.bits) && (b.origin.term || !b.bits);
        if ((adds || subtracts) && in->type.kind == TYPE_INTEGER && have_terms) {
            unknown->origin.term = a.origin.term + (adds ? b.origin.term : -b.origin.term);
            unknown->bits = unknown->origin.term ? unknown->bits : 0;
        } else if (!moves || unknown_in(trial->warp, in->sources[2], lane).bits) {
            unknown->origin.term = 0;
        }
    }
}

void trace_unknowns(const Warp *warp, const Instruction *in, unsigned part, LaneMask lanes,
                    Unknown *unknowns)
{
    Trial trial = {.warp = warp, .in = in, .part = part, .lanes = lanes, .unknowns = unknowns};
    memset(unknowns, 0, WARP_LANES * sizeof *unknowns);
    compute_with(&trial, 0, NULL, &trial.actual);
    unsigned unknown_sources = 0;
    for (unsigned i = 0; i < SOURCES; i++) {
        if (!(unknown_lanes(warp, in->sources[i]) & lanes))
            continue;
        unknown_sources++;
        try_patterns(&trial, i);
        if (in->comparison && i < 2) // No pattern would hit the one value that is equal.
            try_filling(&trial, i, operand(warp, in->sources[1 - i]));
    }
    if (unknown_sources > 1)
        try_patterns(&trial, EVERY_SOURCE);
    follow_terms(&trial);
}
