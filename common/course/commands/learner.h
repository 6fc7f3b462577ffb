/// @file
/// What is said to a learner beyond the judge's report.
#pragma once

#include "judge/judge.h"

/// The judge's verdict, with what a pass cost, the solution's recorded time and a warning of edited
/// headers. If the learner asked for this exercise `alone`, a starter that is to be mended gets its
/// diagnosis too.
Verdict judge_for_learner(Answer answer, bool alone);

/// Says how many of a chapter's exercises are among the ids in `solved`. Gives the first that is
/// not, or NULL.
const Exercise *say_progress(const Chapter *chapter, Words solved);

/// Says what to do next: the `unsolved` exercise, or without one, what follows `chapter`.
void say_next_step(const Chapter *chapter, const Exercise *unsolved);
