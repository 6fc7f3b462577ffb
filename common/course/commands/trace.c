#include "trace/trace.h"
#include "arguments.h"
#include "base/files.h"
#include "commands.h"
#include "die.h"
#include "judge/judge.h"
#include "project/build.h"

#include <string.h>

/// Of the chosen exercises, the last that has been started, or else the last.
static const Exercise *choose_exercise(Choice choice, bool solution)
{
    Verdict verdict = {NOT_STARTED, ""};
    for (const Exercise *exercise = choice.end; exercise-- > choice.first;) {
        Answer answer = answer_to(exercise, solution);
        // An untouched file is drawn only by its own number: one starter is a kernel to be mended.
        answer.even_untouched = !choice.whole_chapter;
        if (!exercise->is_cuda)
            die("exercise %s is plain C, and a trace shows what the threads of a kernel did",
                exercise->id);
        if (is_worth_compiling(&answer, &verdict))
            return exercise;
    }
    const char *name = choice.whole_chapter ? choice.chapter->id : choice.first->id;
    const char *advice = format("To see it finished: ./course trace %s --solution", name);
    die("there is nothing to draw yet\n%s",
        add_line(verdict.report, choice.chapter->has_solutions ? advice : ""));
}

/// A diagnosis as it goes under the picture: without the commands to type, or the files' folders.
static const char *notes_from(const char *diagnosis, const Answer *answer)
{
    const char *notes = after(before(diagnosis, "\n  again: "), "\n");
    Words folders = WORDS(without_root(parent_of(answer->source)),
                          parent_of(answer->exercise->file), "common/device");
    for (; *folders; folders++)
        notes = replace(notes, format("%s/", *folders), "");
    return replace(format("\n%s", notes), "\n  ", "\n");
}

static void draw(const Answer *answer, Verdict verdict, const char *recording, const char *path)
{
    const char *heading = exercise_name(answer->exercise);
    const char *notes = "";
    bool failed = verdict.outcome != SOLVED;
    const char *diagnosis = verdict.report; // what the exercise printed comes before it
    for (const char *found = diagnosis; (found = strstr(found, format("%s: ", heading))); found++)
        diagnosis = found;
    if (failed) {
        heading = before(before(diagnosis, "\n"), " (pattern ");
        notes = notes_from(diagnosis, answer);
    }
    puts(replace(verdict.report, "passed 1 case on the simulator", "right on this case"));

    Trace trace;
    trace_read(&trace, recording, failed);
    trace_follow(&trace);
    if (!is_folder(parent_of(path)))
        die("cannot write %s: there is no such folder", path);
    write_file(path, trace_draw(&trace, heading, notes));
    printf("picture: %s\n", replace(path, format("%s/", resolve(".")), ""));
    trace_summarise(&trace, stdout);
}

int trace_command(Words arguments)
{
    Choice choice = take_choice(&arguments);
    bool solution = take_solution(&arguments, choice.chapter);
    const char *file = take_value(&arguments, "--file");
    const char *picture = take_value(&arguments, "-o");
    picture = picture ? picture : take_value(&arguments, "--output");
    Words options = NO_WORDS;
    for (Words name = WORDS("--n", "--pattern", "--schedule", "--seed"); *name; name++) {
        const char *value = take_value(&arguments, *name);
        if (value)
            options = concat(options, WORDS(*name, value));
    }
    expect_no_more(arguments);
    if (picture && !ends_with(picture, ".svg"))
        refuse("the picture's name must end in .svg, and '%s' does not", picture);

    Answer answer = answer_to(file ? choice.first : choose_exercise(choice, solution), solution);
    if (file) {
        answer.source = resolve(file);
        answer.own = parent_of(answer.source);
        answer.work = scratch_folder();
    }
    const char *recording = format("%s/recording", scratch_folder());
    answer.options = concat(concat(answer.options, options), WORDS("--record", recording));
    answer.where = ONLY_SIMULATOR;
    answer.even_untouched = true;
    Verdict verdict = judge(&answer);
    if (!exists(recording) || (verdict.outcome != SOLVED && verdict.outcome != FAILED)) {
        fprintf(stderr, "%s\n", verdict.report);
        return 1;
    }
    const char *name = format("trace-%s%s.svg", answer.exercise->id, solution ? "-solution" : "");
    draw(&answer, verdict, recording, picture ? picture : in_build(name));
    return 0;
}
