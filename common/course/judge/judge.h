/// @file
/// The one judge. ./course check, CTest and the grader all get their verdicts from `judge`.
#pragma once

#include "project/manifest.h"

typedef enum {
    SOLVED,
    PARTLY_RIGHT, ///< The results are right, and the technique is not.
    FAILED,
    MISSING,
    NOT_STARTED,
    UNREADABLE,
    DOES_NOT_COMPILE,
    NOT_ALLOWED,
    OUT_OF_TIME,
    OUT_OF_MEMORY,
    TOO_MUCH_OUTPUT,
} Outcome;

typedef struct {
    Outcome outcome;
    const char *report; ///< For whoever wrote the answer. It has no last line end.
} Verdict;

typedef enum { ANYWHERE, ONLY_SIMULATOR, ONLY_GPU } Where;

/// A file to judge, and how. Its paths are absolute.
typedef struct {
    const Exercise *exercise;
    const char *source;
    const char *own;  ///< A folder of its author's own files, which it may include.
    const char *work; ///< For the object, the check and their logs, which are kept for next time.
    Words options;    ///< For the check program.
    Where where;      ///< ANYWHERE is the simulator, and then any GPU.
    bool even_untouched; ///< Check a starter too, and do not call it not started.
    bool partial_credit; ///< Tell PARTLY_RIGHT from FAILED, which takes a second run.
    double seconds;
    size_t memory_mib; ///< 0 leaves it to the judge.
} Answer;

/// The learner's file in chapters/, or the finished solution, to be judged as $COURSE_BACKEND and
/// $COURSE_SEED say.
Answer answer_to(const Exercise *exercise, bool solution);

/// Reads an answer without compiling it. Returns false, and the verdict, if that settles it.
bool is_worth_compiling(const Answer *answer, Verdict *verdict);

Verdict judge(const Answer *answer);

const char *outcome_name(Outcome outcome);
