// Chapter 0's program: the same select as one loop and as three steps.
#include "baseline.h"
#include "program/program.h"

#include <stdlib.h>
#include <string.h>

static bool steps_are_right(const Program *program, const unsigned *flags, const unsigned *places,
                            const int32_t *out, unsigned count)
{
    program_show("flags", (const int32_t *)flags, program->n);
    program_show("places", (const int32_t *)places, program->n);
    return host_select_is_right(program, out, count, STABLE);
}

int main(int argc, char **argv)
{
    (void)argc;
    ProgramSpec spec = {.summary = "Stream compaction in plain C.", .host_only = true};
    Program program = program_start(argv, &spec);
    unsigned n = program.n, count = 0;
    unsigned *flags = host_alloc(n, sizeof *flags);
    unsigned *places = host_alloc(n, sizeof *places);
    int32_t *out = host_alloc(n, sizeof *out);

    VERIFY_AND_MEASURE(&program, "0-serial", host_select_is_right(&program, out, count, STABLE))
        count = select_serial(program.items, n, program.threshold, out);

    memset(out, 0, n * sizeof *out); // the loop's result must not pass for that of the steps
    VERIFY_AND_MEASURE(&program, "0-steps", steps_are_right(&program, flags, places, out, count)) {
        make_flags(program.items, n, program.threshold, flags);
        count = exclusive_scan(flags, n, places);
        scatter(program.items, flags, places, n, out);
    }

    free(out);
    free(places);
    free(flags);
    return program_finish(&program);
}
