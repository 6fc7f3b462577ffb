// Chapter D's program: two searches and two renders, each with and without compaction.
#include "applications.h"

#include <errno.h>
#include <libgen.h>
#include <string.h>
#include <unistd.h>

static bool is_chosen(const char *only, const char *name)
{
    return !only || strcmp(only, name) == 0;
}

int main(int argc, char **argv)
{
    (void)argc;
    const char *only = NULL;
    Picture picture = backend_is_simulator() ? (Picture){128, 4, NULL} : (Picture){1920, 256, NULL};
    const Option options[] = {
        {"--only", "NAME", "one graph, thin or bushy, or one scene, open or closed", .text = &only},
        {"--width", "PIXELS", "of the images (default 1920, or 128 on the simulator)",
         .number = &picture.width, .min = 2, .max = 5120},
        {"--samples", "PATHS", "per pixel of the images (default 256, or 4 on the simulator)",
         .number = &picture.samples, .min = 1, .max = 1 << 20},
        {"--out", "FOLDER", "for the images (default: the program's own)", .text = &picture.folder},
        {0},
    };
    ProgramSpec spec = {"A breadth-first search and a path tracer. --n is the number of vertices, "
                        "and --input an edge list.",
                        options,
                        .simulator_items = 2500,
                        .gpu_items = 1 << 20,
                        .own_input = true,
                        .own_selectivity = true};
    Program program = program_start(argv, &spec);
    if (program.input && only)
        die("--input is the only graph to search, so it cannot go with --only");
    if (program.input) {
        run_search(&program, "search", read_graph(&program));
        return program_finish(&program);
    }
    if (!is_chosen(only, "thin") && !is_chosen(only, "bushy") && !is_chosen(only, "open") &&
        !is_chosen(only, "closed"))
        die("--only takes thin, bushy, open or closed, not '%s'", only);
    if (!picture.folder)
        picture.folder = dirname(argv[0]);
    else if (access(picture.folder, W_OK) != 0)
        die("cannot write to %s: %s", picture.folder, strerror(errno));

    if (is_chosen(only, "thin"))
        run_search(&program, "search-thin", thin_graph(program.n));
    if (is_chosen(only, "bushy"))
        run_search(&program, "search-bushy", bushy_graph(program.n, program.seed));
    if (is_chosen(only, "open"))
        run_render(&program, "render-open", false, picture);
    if (!only && backend_is_simulator())
        puts("\nThe closed scene is slow on the simulator. To render it, add --only closed.");
    else if (is_chosen(only, "closed"))
        run_render(&program, "render-closed", true, picture);
    return program_finish(&program);
}
