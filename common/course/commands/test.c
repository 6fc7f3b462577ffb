// The repo's own tests: chooses them for CTest, and then says what they left untested.
#include "base/files.h"
#include "base/process.h"
#include "commands.h"
#include "die.h"
#include "project/arguments.h"
#include "project/build.h"

#include <stdio.h>
#include <string.h>

/// From tests/conftest.py, with a line of text for each skip.
static const char PYTEST_SKIPS[] = "skipped-tests.txt";
/// From CTest, with a line NUMBER:TEST for each.
static const char CTEST_SKIPS[] = "Testing/Temporary/LastTestsDisabled.log";

static bool names_tests(Words arguments)
{
    Words options = WORDS("-R", "-L", "-I", "--tests-", "--label-regex", "--rerun-failed");
    for (; *arguments; arguments++)
        for (Words option = options; *option; option++)
            if (starts_with(*arguments, *option))
                return true;
    return false;
}

/// Given two patterns, CTest would leave out only what matches both. So the user's joins ours.
static const char *take_excluded_labels(Words *arguments)
{
    const char *pattern = take_value(arguments, "-LE");
    pattern = pattern ? pattern : take_value(arguments, "--label-exclude");
    return pattern ? format("^exercise$|%s", pattern) : "^exercise$";
}

static bool skipped_more_than_the_gpu(void)
{
    for (Words skip = split(read_file(in_build(CTEST_SKIPS)), "\n"); *skip; skip++)
        if (!ends_with(*skip, ".gpu"))
            return true;
    for (Words skip = split(read_file(in_build(PYTEST_SKIPS)), "\n"); *skip; skip++)
        if (!strstr(*skip, ".gpu: "))
            return true;
    return false;
}

int test_command(Words arguments)
{
    const char *excluded = take_excluded_labels(&arguments);
    bool quick = !take_flag(&arguments, "--all") && !names_tests(arguments);
    use_dev_build();
    set_up_tools();
    build(NO_WORDS);

    set_environment("COURSE_TEST_QUICK", quick ? "1" : "");
    if (quick) {
        excluded = format("%s|^slow$", excluded);
        set_environment("COURSE_SHORT", "1");
    }
    remove_path(in_build(PYTEST_SKIPS));
    remove_path(in_build(CTEST_SKIPS));
    int status = run(concat(WORDS("ctest", "--test-dir", course.build, "--parallel", job_count(),
                                  "--output-on-failure", "--no-tests=error", "-LE", excluded),
                            arguments));
    if (quick)
        fputs("\nThe slow tests were left out: ./course test --all runs them too.\n", stderr);
    fputs(read_file(in_build(PYTEST_SKIPS)), stdout);
    if (*environment("CI") && skipped_more_than_the_gpu())
        die("CI is set, so only a test that needs a GPU may be skipped");
    return status;
}
