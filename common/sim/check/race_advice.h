/// @file
/// Why two threads of one launch race, and the fix that the evidence supports.
#pragma once

#include "race.h"

/// How far apart two threads are.
typedef enum { ONE_WARP, ONE_BLOCK, TWO_BLOCKS } Distance;

Distance distance_between(Stamp a, Stamp b);

typedef struct {
    SimCause cause;
    Phrase fix; ///< Empty where the evidence does not single one out.
} RaceAdvice;

/// For a race that is RACE_UNORDERED.
RaceAdvice advise_on_race(const Race *race);
