#include "arguments.h"
#include "base/files.h"
#include "base/process.h"
#include "commands.h"
#include "die.h"
#include "project/build.h"
#include "project/messages.h"

#include <stdio.h>

/// The simulator reads its options from the environment. One with no `value` takes a number.
static const struct {
    const char *option, *variable, *value;
} OPTIONS[] = {
    {"--counts", "COURSE_SIM_COUNTS", "1"},
    {"--hostile", "COURSE_SIM_SCHEDULE", "hostile"},
    {"--shuffle-blocks", "COURSE_SIM_SHUFFLE_BLOCKS", "1"},
    {"--no-races", "COURSE_SIM_RACES", "0"},
    {"--seed", "COURSE_SIM_SEED", NULL},
    {"--resident", "COURSE_SIM_RESIDENT", NULL},
    {"--memory", "COURSE_SIM_MEMORY_MIB", NULL},
    {"--arch", "COURSE_SIM_ARCH", NULL},
};

/// Reads the option at `word`, and returns the last word that it used.
static Words read_option(Words word)
{
    for (size_t i = 0; i < sizeof OPTIONS / sizeof *OPTIONS; i++) {
        if (!equal(*word, OPTIONS[i].option))
            continue;
        if (!OPTIONS[i].value && (!word[1] || !is_whole_number(word[1])))
            refuse("%s takes a whole number", *word);
        set_environment(OPTIONS[i].variable, OPTIONS[i].value ? OPTIONS[i].value : *++word);
        return word;
    }
    refuse("unknown option '%s'", *word);
}

static bool compile_for(const char *architecture, const char *source, const char *program,
                        const char **output)
{
    Words command = WORDS(format("-arch=compute_%s", architecture), "-o", program, source,
                          in_build("common/sim/libcourse-sim.a"));
    return capture(concat(manifest_list("compile.program"), command), output, ignore_line) == 0;
}

static void compile(const char *source, const char *program)
{
    const char *asked = environment("COURSE_SIM_ARCH");
    const char *output = NULL;
    bool compiled = compile_for(*asked ? asked : "75", source, program, &output);
    if (!compiled && !*asked && compile_for("90", source, program, &output)) {
        fprintf(stderr, "%s does not compile for compute_75, so it runs as compute_90\n", source);
        set_environment("COURSE_SIM_ARCH", "90");
    } else if (!compiled) {
        write_file(in_build("sim.log"), output);
        fprintf(stderr, "%s\n", first_errors(output, parent_of(source)));
        die("%s does not compile; the full log is %s", source, without_root(in_build("sim.log")));
    }
    fputs(output, stderr);
}

int sim_command(Words arguments)
{
    const char *kept_program = NULL;
    for (; *arguments && **arguments == '-'; arguments++) {
        if (equal(*arguments, "--for") && arguments[1])
            set_environment("COURSE_SIM_GPU", *++arguments);
        else if (!equal(*arguments, "-o"))
            arguments = read_option(arguments);
        else if (arguments[1] && *arguments[1] && !ends_with(arguments[1], ".cu"))
            kept_program = *++arguments;
        else
            refuse("-o takes a name for the program");
    }
    const char *source = *arguments;
    if (!source)
        refuse("a CUDA file is needed");
    if (!exists(source) || is_folder(source))
        die("%s: no such file", source);
    if (!ends_with(source, ".cu"))
        refuse("%s is not a .cu file", source);
    if (!has_word(WORDS("", "75", "90"), environment("COURSE_SIM_ARCH")))
        refuse("the architecture must be 75 or 90");
    if (is_binary(source))
        die("%s is not plain text; save it as UTF-8", source);
    expect_plain_path(resolve(source));

    build(WORDS("course-sim"));
    const char *program = format("%s/program", scratch_folder());
    compile(source, program);
    return run(kept_program ? WORDS("mv", "--", program, kept_program)
                            : concat(WORDS(program), arguments + 1));
}
