// The runner. ./course compiles it, and calls it as: runner ROOT BUILD COMMAND [ARGS]
#include "base/files.h"
#include "base/process.h"
#include "commands/arguments.h"
#include "commands/commands.h"
#include "die.h"

#include <stdio.h>

typedef struct {
    const char *name;
    int (*run)(Words arguments); ///< Or NULL for a Python tool, which is a module of `folder`.
    const char *folder;          ///< A student copy may lack it or the module, and so the command.
} Command;

static const Command COMMANDS[] = {
    {"demo", demo_command, "solutions"},
    {"check", check_command, ""},
    {"watch", watch_command, ""},
    {"hint", hint_command, ""},
    {"run", run_command, ""},
    {"trace", trace_command, ""},
    {"profile", profile_command, ""},
    {"reset", reset_command, ""},
    {"handin", handin_command, ""},
    {"update", update_command, ""},
    {"sim", sim_command, ""},
    {"select", select_command, "solutions/libcompact"},
    {"bench", bench_command, "solutions/libcompact/bench"},
    {"speeds", speeds_command, ""},
    {"docs", NULL, "docs/tools"},
    {"shell", shell_command, ""},
    {"test", test_command, "tests/course"},
    {"export", NULL, "common/teaching"},
    {"grade", NULL, "common/teaching"},
    {"gradescope", NULL, "common/teaching"},
    {"slides", NULL, "docs/tools"},
    {"judge", judge_command, ""},
    {"give", give_command, "solutions"},
    {"costs", costs_command, "solutions"},
    {"ctest", ctest_command, ""},
    {"ctest-summary", ctest_summary_command, ""},
    {"manifest", manifest_command, ""},
    {"starters", starters_command, ""},
    {NULL, NULL, NULL},
};

/// A command's section of help.txt, which is a usage line, a summary and any detail; or "".
static const char *help_of(const char *name)
{
    const char *help = read_file(in_root("common/course/help.txt"));
    for (Words section = split(after(help, "Usage: "), "\nUsage: "); *section; section++)
        if (equal(before(after(before(*section, "\n"), " "), " "), name))
            return format("Usage: %s", trim(*section));
    return "";
}

static bool is_here(const Command *command)
{
    return command->run ? is_folder(in_root(command->folder))
                        : exists(in_root(format("%s/%s.py", command->folder, command->name)));
}

static int list_commands(void)
{
    puts("Usage: ./course COMMAND [ARGS]\n");
    for (const Command *command = COMMANDS; command->name; command++)
        if (is_here(command))
            printf("  %-13s %s\n", command->name,
                   before(after(help_of(command->name), "\n"), "\n"));
    printf("\nStart with ./course %s. ./course COMMAND --help says more about one.\n",
           is_folder(in_root("solutions")) ? "demo" : "check");
    return 0;
}

/// Where a command hands [ARGS] to a program, a --help after the first operand is that program's.
static bool asks_for_help(Words arguments)
{
    for (; *arguments; arguments++) {
        if (equal(*arguments, "--help") || equal(*arguments, "-h"))
            return true;
        if (ends_with(usage_line, "[ARGS]") && **arguments != '-' &&
            (ends_with(*arguments, ".cu") || !starts_with(usage_line, "Usage: ./course sim")))
            return false;
    }
    return false;
}

__attribute__((noreturn)) static void become_python_tool(const Command *command, Words arguments)
{
    set_environment("COURSE_BUILD_DIR", course.build);
    become(concat(WORDS("sh", in_root("common/course/setup.sh"), "python", in_root(command->folder),
                        format("%s.%s", after(command->folder, "/"), command->name)),
                  arguments));
}

int main(int argc, char **argv)
{
    if (argc < 3)
        die("the runner is started by ./course");
    setvbuf(stdout, NULL, _IOLBF, 0);
    course.root = argv[1];
    course.build = argv[2];
    Words words = (Words)argv + 3;
    if (!*words || has_word(WORDS("help", "--help", "-h"), *words)) {
        if (!*words || !words[1])
            return list_commands();
        words = append(WORDS(words[1]), "--help");
    }

    const Command *command = COMMANDS;
    while (command->name && !equal(command->name, *words))
        command++;
    if (!command->name)
        refuse("there is no command '%s'; ./course --help lists them", *words);
    if (!is_here(command))
        die("./course %s needs the full course with its solutions, and this is a student copy. "
            "./course check shows where to start.",
            command->name);
    usage_line = before(help_of(command->name), "\n");
    if (asks_for_help(words + 1))
        return puts(help_of(command->name)) == EOF;
    if (!command->run)
        become_python_tool(command, words + 1);
    int status = command->run(words + 1);
    if (fflush(stdout) != 0 || ferror(stdout))
        die("cannot write to standard output");
    return status;
}
