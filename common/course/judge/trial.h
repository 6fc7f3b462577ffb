/// @file
/// The steps of judging one answer. Each returns false once it has settled the verdict.
#pragma once

#include "answer.h"
#include "confine.h"

typedef struct {
    const Answer *answer;
    Allowance allowance;
    Verdict verdict;
    int status;         ///< Of the latest command.
    const char *output; ///< Likewise.
} Trial;

/// A path in the answer's work folder.
const char *in_work(const Trial *trial, const char *name);

/// Text without the paths of this machine.
const char *for_author(const Answer *answer, const char *text);

/// Gives the verdict, with a report of its name and then `details`. Returns false.
bool settle(Trial *trial, Outcome outcome, const char *details);

/// Stops the runner with no verdict: the latest command's failure says nothing of the answer.
__attribute__((noreturn)) void give_up(const Trial *trial, const char *doing);

/// Runs a command, which fails only by going over a limit. Its output is kept as DOING.log.
bool trial_run(Trial *trial, const char *doing, Words command);

/// Runs a compiler or a linker, which must succeed.
bool trial_build(Trial *trial, const char *doing, Words command);

/// Makes answer.o, unless nothing that went into it has changed. See compile.c.
bool compile_answer(Trial *trial, bool for_gpu);

/// Why a file cannot be part of an answer, as in "is not plain text"; or NULL.
const char *why_unreadable(const char *path);

/// Refuses an answer that includes what it is not handed. See vet.c.
bool vet_includes(Trial *trial, Words included);

/// Refuses an answer.o that calls on the check, its references or the simulator's controls.
bool vet_symbols(Trial *trial);
