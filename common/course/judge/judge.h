/// @file
/// The one judge. ./course check, CTest and the grader all get their verdicts from `judge`.
#pragma once

#include "answer.h"

/// The learner's file in chapters/, or the finished solution, to be judged as $COURSE_BACKEND and
/// $COURSE_SEED say.
Answer answer_to(const Exercise *exercise, bool solution);

/// Reads an answer without compiling it. Returns false, and the verdict, if that settles it.
bool is_worth_compiling(const Answer *answer, Verdict *verdict);

Verdict judge(const Answer *answer);
