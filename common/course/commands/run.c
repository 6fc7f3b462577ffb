// The commands that build one program and hand over to it.
#include "base/process.h"
#include "commands.h"
#include "die.h"
#include "judge/judge.h"
#include "project/arguments.h"
#include "project/build.h"

#include <stdio.h>
#include <string.h>

static void warn_of_gaps(const Chapter *chapter)
{
    bool untouched = false;
    for (const Exercise *exercise = chapter->exercises; exercise->id; exercise++) {
        Answer answer = answer_to(exercise, false);
        Verdict verdict;
        if (exercise->is_extra || is_worth_compiling(&answer, &verdict))
            continue;
        if (verdict.outcome != NOT_STARTED)
            die("%s", verdict.report);
        fprintf(stderr, "%s\n", verdict.report);
        untouched = true;
    }
    if (untouched)
        fputs("The program will be wrong where it needs that code.\n", stderr);
    if (untouched && chapter->has_solutions)
        fprintf(stderr, "To see it finished: ./course run %s --solution\n", chapter->id);
}

/// It imports libcompact, which the build has only if CMake found Python's headers.
static _Noreturn void run_script(Words command)
{
    const char *package = manifest_value("python-path");
    if (!*package)
        die("this example needs Python's headers: on Debian, sudo apt install python3-dev, "
            "and then delete %s",
            without_root(in_build("CMakeCache.txt")));
    build(WORDS("compact-python"));
    const char *others = environment("PYTHONPATH");
    set_environment("PYTHONPATH", *others ? format("%s:%s", package, others) : package);
    become(concat(WORDS("python3"), command));
}

int run_command(Words arguments)
{
    const Chapter *chapter = take_choice(&arguments).chapter;
    const char *example = take_value(&arguments, "--example");
    Words examples = manifest_list(format("%s.examples", chapter->id));
    const char *ending = "";
    if (example && !has_word(examples, example))
        refuse("there is no example '%s'; chapter %s has %s", example, chapter->id,
               *examples ? join(examples, ", ") : "none");
    Words script = example ? manifest_list(format("%s.script.%s", chapter->id, example)) : NO_WORDS;
    if (*script)
        run_script(concat(script, arguments));
    if (example)
        ending = format("-example-%s", example);
    else if (take_solution(&arguments, chapter))
        ending = "-solution";
    else
        warn_of_gaps(chapter);
    const char *program = chapter_program(chapter, ending);
    build(WORDS(basename(program)));
    become(concat(WORDS(program), arguments));
}

int select_command(Words arguments)
{
    if (count_words(arguments) < 2)
        refuse("a file and an expression are needed");
    build(WORDS("compact-select"));
    become(concat(WORDS(in_build("solutions/libcompact/select/compact-select")), arguments));
}

int shell_command(Words arguments)
{
    set_up_tools();
    if (!*environment("CMAKE_GENERATOR"))
        set_environment("CMAKE_GENERATOR", "Ninja"); // Make may be missing
    set_environment("CTEST_NO_TESTS_ACTION",
                    "error"); // or a chapter that does not exist would pass
    if (!*arguments)
        fputs("nvcc, cmake, ctest and ninja are on PATH until you type exit.\n", stderr);
    become(concat(WORDS(*environment("SHELL") ? environment("SHELL") : "/bin/sh"), arguments));
}
