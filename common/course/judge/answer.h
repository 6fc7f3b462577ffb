/// @file
/// What the judge is given, and what it gives back.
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
    unsigned level;     ///< Of a solved exercise that has levels, from 1; otherwise 0.
    const char *facts;  ///< For `fact`: what the runs of the check wrote, or NULL if none did.
} Verdict;

typedef enum { ANYWHERE, ONLY_SIMULATOR, ONLY_GPU } Where;

/// A file to judge, and how. Its paths are absolute.
typedef struct {
    const Exercise *exercise;
    const char *source;
    /// A folder of its author's own files, which it may include. If that is laid out as the course
    /// is, its headers take the place of the course's.
    const char *own;
    const char *work; ///< For the object, the check and their logs, which are kept for next time.
    Words options;    ///< For the check program.
    Where where;      ///< ANYWHERE is the simulator, and then any GPU.
    bool even_untouched; ///< Check a starter too, and do not call it not started.
    bool partial_credit; ///< Tell PARTLY_RIGHT from FAILED, which takes a second run.
    bool only_short;     ///< Leave out the simulator's long cases.
    bool shows_cost;     ///< The report of a pass has cost_report in it.
    /// Print the report so far before the long cases keep the user waiting, and give only the rest.
    bool prints_early;
    double seconds;
    size_t memory_mib; ///< 0 leaves it to the judge.
} Answer;

/// What an answer included when it was last compiled, itself too.
Words included_files(const Answer *answer);

/// Those that another machine lacks: neither the system's nor libcompact's.
Words files_of_answer(const Answer *answer);

/// A fact's lines, or "". The harness's report.h lists the keys.
const char *fact(const char *facts, const char *key);

const char *outcome_name(Outcome outcome);

/// The outcome's name and any level, as in "solved, level 2".
const char *verdict_name(Verdict verdict);
