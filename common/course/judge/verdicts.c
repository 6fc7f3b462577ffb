#include "verdicts.h"
#include "base/files.h"
#include "judge.h"
#include "project/stale.h"

#include <stdlib.h>
#include <unistd.h>

/// It has the outcome and the level on one line, and then their fingerprint.
static const char *record_of(const Answer *answer)
{
    return format("%s/remembered", answer->work);
}

/// The check may include the chapter's other headers, and a new one may hide an old one.
static Words files_behind(const Answer *answer)
{
    Words neighbours = find_files(parent_of(answer->source), "*.*h");
    return append(concat(files_of_answer(answer), neighbours), answer->source);
}

/// The toolchain, the course's variables, and the sources of the checks and the simulator.
static Words settings(void)
{
    uint64_t sum = digest(read_file(in_build("manifest.txt")));
    for (char **variable = environ; *variable; variable++)
        if (starts_with(*variable, "COURSE_") && !starts_with(*variable, "COURSE_BUILD_DIR="))
            sum += digest(*variable);
    const char *chapters = in_root("chapters");
    for (Words line = split(read_file(in_build(SOURCES_RECORD)), "\n"); *line; line++)
        if (!is_within(after(*line, " "), chapters))
            sum += digest(*line);
    return append(NO_WORDS, format("%llx", (unsigned long long)sum));
}

static bool is_usual(const Answer *answer)
{
    Answer usual = answer_to(answer->exercise, false);
    return equal(answer->source, usual.source) && answer->where == usual.where &&
           count_words(answer->options) == count_words(usual.options);
}

Verdict judge_and_remember(const Answer *answer)
{
    if (!is_usual(answer))
        return judge(answer);
    remove_path(record_of(answer));
    double start = time_in(course.build);
    Verdict verdict = judge(answer);
    // The other outcomes come at once, or depend on the machine, or on a file that is not there.
    if (verdict.outcome != SOLVED && verdict.outcome != FAILED)
        return verdict;
    Words files = files_behind(answer);
    const char *made_from = fingerprint(settings(), files);
    if (!any_saved_since(files, start))
        write_file(record_of(answer),
                   format("%d %u\n%s", verdict.outcome, verdict.level, made_from));
    return verdict;
}

static bool recall(const Answer *answer, Verdict *verdict)
{
    char *record = read_file(record_of(answer));
    if (!*record || !equal(after(record, "\n"), fingerprint(settings(), files_behind(answer))))
        return false;
    *verdict = (Verdict){(Outcome)strtol(record, &record, 10), .report = ""};
    verdict->level = (unsigned)strtoul(record, NULL, 10);
    return true;
}

bool is_known_solved(const Exercise *exercise)
{
    Answer answer = answer_to(exercise, false);
    Verdict verdict;
    return recall(&answer, &verdict) && verdict.outcome == SOLVED;
}

Verdict verdict_on(const Exercise *exercise)
{
    Answer answer = answer_to(exercise, false);
    Verdict verdict;
    return recall(&answer, &verdict) ? verdict : judge_and_remember(&answer);
}
