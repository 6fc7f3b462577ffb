#include "learner.h"
#include "base/files.h"
#include "bench/table.h"
#include "bench/timings.h"
#include "judge/verdicts.h"
#include "project/given.h"

#include <stdio.h>

static const char *recorded_time(const Exercise *exercise)
{
    const char *step = format("%s-%s", exercise->chapter->id, exercise->stem);
    Timing wanted = {"select", step, .item_bytes = 4, .items = FULL_ITEMS, .keep_percent = 50};
    const Timing *timing = find_timing(read_timings(recorded_files("h100")), wanted);
    if (!timing)
        return "";
    return format("  recorded: the solution takes %s microseconds on an H100 (2^28 items, half "
                  "kept)",
                  show_time(timing->median));
}

static const char *edited_header_notes(const Exercise *exercise)
{
    const char *notes = "";
    for (Words header = given_headers(exercise); *header; header++)
        if (is_edited_header(*header))
            notes = add_line(notes, format("  note: %s is not as it was given. To restore it: "
                                           "./course reset %s",
                                           *header, *header));
    return notes;
}

Verdict judge_for_learner(Answer answer, bool alone)
{
    const Exercise *exercise = answer.exercise;
    answer.shows_cost = true;
    Verdict verdict = judge_and_remember(&answer);
    if (verdict.outcome == NOT_STARTED && alone && exercise->is_faulty) {
        answer.even_untouched = true;
        verdict.report = add_line(verdict.report, judge(&answer).report);
    }
    if (verdict.outcome == SOLVED && exercise->is_cuda)
        verdict.report = add_line(verdict.report, recorded_time(exercise));
    if (verdict.outcome != NOT_STARTED && verdict.outcome != MISSING &&
        verdict.outcome != NOT_ALLOWED)
        verdict.report = add_line(verdict.report, edited_header_notes(exercise));
    return verdict;
}

const Exercise *say_progress(const Chapter *chapter, Words solved)
{
    const Exercise *unsolved = NULL;
    unsigned done = 0;
    unsigned total = 0;
    for (const Exercise *exercise = chapter->exercises; exercise->id; exercise++, total++) {
        if (has_word(solved, exercise->id))
            done++;
        else if (!unsolved)
            unsolved = exercise;
    }
    printf("chapter %s: %u of %u exercises solved\n", chapter->id, done, total);
    return unsolved;
}

void say_next_step(const Chapter *chapter, const Exercise *unsolved)
{
    if (unsolved)
        printf("  next: edit %s, then ./course check %s\n"
               "  lesson: chapters/%s/README.md      stuck: ./course hint %s\n",
               unsolved->file, unsolved->id, unsolved->chapter->folder, unsolved->id);
    else if (chapter[1].id)
        printf("  next: read chapters/%s/README.md\n", chapter[1].folder);
    else
        puts("  next: ./course check shows the whole course");
}
