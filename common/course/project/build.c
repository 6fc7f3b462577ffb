#include "build.h"
#include "base/files.h"
#include "base/process.h"
#include "base/progress.h"
#include "die.h"
#include "given.h"
#include "manifest.h"
#include "messages.h"
#include "stale.h"

#include <sched.h>
#include <stdlib.h>
#include <string.h>
#include <unistd.h>

static bool wants_dev_build;

void set_up_tools(void)
{
    const char *path = NULL;
    if (capture(WORDS("sh", in_root("common/course/setup.sh"), "path"), &path, NULL) != 0)
        exit(EXIT_FAILURE);
    set_environment("PATH", before(path, "\n"));
}

void use_dev_build(void)
{
    wants_dev_build = true;
    make_folder(in_root("build-dev"));
    course.build = resolve(in_root("build-dev"));
}

const char *job_count(void)
{
    cpu_set_t cpus;
    if (*environment("CMAKE_BUILD_PARALLEL_LEVEL"))
        return environment("CMAKE_BUILD_PARALLEL_LEVEL");
    return format("%d", sched_getaffinity(0, sizeof cpus, &cpus) == 0 ? CPU_COUNT(&cpus) : 1);
}

static int lock_build(void)
{
    return take_lock(in_build(".lock"),
                     format("another ./course command to finish with %s", course.build));
}

/// Not if the checkout has since been moved or copied, or a tool that the build used is gone.
static bool is_configured(void)
{
    bool usable = manifest_read() && is_folder(manifest_value("originals")) &&
                  exists(in_build("CMakeCache.txt")) &&
                  (exists(in_build("build.ninja")) || exists(in_build("Makefile")));
    for (Words tool = manifest_list("tools"); *tool; tool++)
        usable = usable && (**tool != '/' || exists(*tool));
    return usable && (!wants_dev_build || equal(manifest_value("preset"), "dev"));
}

static void configure(void)
{
    bool dev = wants_dev_build || equal(manifest_value("preset"), "dev");
    set_up_tools();
    progress_say(format("Configuring %s", without_root(course.build)));
    remove_path(in_build("manifest.txt"));
    // --fresh, because an interrupted or failed attempt leaves a cache that remembers its failure.
    const char *output = NULL;
    if (capture(WORDS("cmake", "-S", course.root, "-B", course.build, "--preset",
                      dev ? "dev" : "default", "--fresh", "--log-level=NOTICE"),
                &output, NULL) != 0)
        exit(EXIT_FAILURE);
    if (!manifest_read())
        die("CMake wrote no manifest into %s", course.build);
}

/// Ninja starts a step's line with "[3/40]", and Make with "[ 7%]".
static void show_step(const char *line)
{
    static unsigned steps;
    if (starts_with(line, "note: "))
        progress_say(line);
    if (*line == '[' && !strstr(line, "Re-checking globbed") && !strstr(line, "Built target"))
        progress_update(format("Building %s", line), steps++ % 25 == 0);
}

static void run_build(Words targets)
{
    Words command = WORDS(*manifest_list("tools"), "--build", course.build, "--parallel",
                          job_count(), *targets ? "--target" : NULL);
    const char *output = NULL;
    set_environment("NINJA_STATUS", "[%f/%t] ");
    int status = capture(concat(command, targets), &output, show_step);
    progress_clear();
    if (status == 0)
        return;

    write_file(in_build("build.log"), output);
    const char *errors = without_root(first_errors(output, in_root("chapters")));
    const char *file = before(before(errors, ":"), "(");
    fprintf(stderr, "%s\n", errors);
    if (is_edited_header(file))
        fprintf(stderr, "To restore that header as it was given: ./course reset %s\n", file);
    die("the build failed; the full log is %s", without_root(in_build("build.log")));
}

void open_course(void)
{
    if (course.chapters)
        return;
    int lock = lock_build();
    const char *sources = touch_changed_sources();
    if (!is_configured()) {
        configure();
    } else if (!equal(sources, read_file(in_build(SOURCES_RECORD)))) {
        run_build(WORDS("course-manifest"));
        manifest_read();
    }
    write_file(in_build(SOURCES_RECORD), sources);
    close(lock);
}

void build(Words targets)
{
    open_course();
    int lock = lock_build();
    run_build(targets);
    close(lock);
}

const char *scratch_folder(void)
{
    static const char *scratch;
    if (scratch)
        return scratch;
    for (Words left = find_files(course.build, "scratch/[0-9]*"); *left; left++)
        if (!exists(format("/proc/%s", basename(*left))))
            remove_path(*left);
    scratch = in_build(format("scratch/%d", getpid()));
    remove_path(scratch);
    make_folder(scratch);
    return scratch;
}
