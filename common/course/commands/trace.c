#include "trace/trace.h"
#include "arguments.h"
#include "base/files.h"
#include "commands.h"
#include "die.h"
#include "inspect.h"
#include "project/build.h"

#include <string.h>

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
    const char *picture = take_value(&arguments, "-o");
    picture = picture ? picture : take_value(&arguments, "--output");
    if (picture && !ends_with(picture, ".svg"))
        refuse("the picture's name must end in .svg, and '%s' does not", picture);

    bool solution = has_word(arguments, "--solution");
    Answer answer =
        take_answer(arguments, "trace", WORDS("--n", "--pattern", "--schedule", "--seed"));
    const char *recording = format("%s/recording", scratch_folder());
    answer.options = concat(answer.options, WORDS("--record", recording));
    answer.where = ONLY_SIMULATOR;
    Verdict verdict = judge(&answer);
    if (!exists(recording) || (verdict.outcome != SOLVED && verdict.outcome != FAILED)) {
        fprintf(stderr, "%s\n", verdict.report);
        return 1;
    }
    const char *name = format("trace-%s%s.svg", answer.exercise->id, solution ? "-solution" : "");
    draw(&answer, verdict, recording, picture ? picture : in_build(name));
    return 0;
}
