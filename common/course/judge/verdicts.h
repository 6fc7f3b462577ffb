/// @file
/// The latest verdict on each of the learner's files, for as long as nothing that led to it
/// changes.
#pragma once

#include "answer.h"

/// `judge`, which remembers the outcome and the level if this was the learner's file on all cases.
Verdict judge_and_remember(const Answer *answer);

/// Whether the remembered verdict is a pass. It judges nothing.
bool is_known_solved(const Exercise *exercise);

/// The remembered verdict, or else a new one. Its report may be empty.
Verdict verdict_on(const Exercise *exercise);
