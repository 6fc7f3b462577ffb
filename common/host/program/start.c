// A program's options and input.
#include "inputs.h"
#include "program/program.h"
#include "sim/sim.h"

#include <math.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

enum {
    MAX_ITEMS = 1 << 30,
    SIMULATOR_ITEMS = 100000,
    GPU_ITEMS = 1 << 24,
    ESTIMATED_ITEMS = 1 << 22
};

static const uint64_t N_NOT_GIVEN = UINT64_MAX;

/// The options that need more work before they are part of a Program. NaN is "not given".
typedef struct {
    uint64_t n;
    double keep_percent, threshold;
    const char *device;
} Request;

static Request read_options(char **argv, const ProgramSpec *spec, Program *program)
{
    Request request = {N_NOT_GIVEN, NAN, NAN, NULL};
    const Option options[] = {
        {"--n", "ITEMS", "how many random items", .number = &request.n, .max = MAX_ITEMS},
        {"--seed", "SEED", "which random items (default 1)", .number = &program->seed},
        {"--keep", "PERCENT", "about how many of them to keep (default 50)",
         .real = &request.keep_percent, .max = 100},
        {"--input", "FILE.npy", "take the items from a NumPy file", .text = &program->input},
        {"--threshold", "VALUE", "keep the items above this (default 0 with --input)",
         .real = &request.threshold, .min = INT32_MIN, .max = INT32_MAX},
        {"--device", "DEVICE", "gpu, sim, or the number of a GPU", .text = &request.device},
        {"--csv", "FILE", "add the measurements to this file", .text = &program->csv},
        {"--verbose", NULL, "the simulator's counts, line by line", .flag = &program->verbose},
        {"--estimate", NULL, "estimate each select's time on an H100", .flag = &program->estimates},
        {0},
    };
    options_parse(argv, spec->summary, options, spec->options);

    bool keep_given = !isnan(request.keep_percent);
    if (keep_given && spec->own_selectivity)
        die("this program has no use for --keep");
    if (program->estimates && (program->input || request.n != N_NOT_GIVEN || request.device ||
                               keep_given || !isnan(request.threshold) || spec->own_input))
        die("--estimate is for a select of 2^28 random items with half kept, so it takes no input");
    if (program->input && (request.n != N_NOT_GIVEN || keep_given))
        die("--n and --keep describe random items, so they cannot go with --input");
    if (!isnan(request.threshold) && keep_given)
        die("--keep chooses the threshold, so it cannot go with --threshold");
    if (!isnan(request.threshold) && spec->own_input)
        die("this program has no use for --threshold");
    program->keep_percent = keep_given ? request.keep_percent : 50;
    return request;
}

static void start_on(const char *device, char **argv)
{
    bool named = device && (strcmp(device, "gpu") == 0 || strcmp(device, "sim") == 0);
    if (named && setenv("COURSE_BACKEND", device, 1) != 0)
        die("out of host memory for --device");
    backend_start(argv);
    if (!device || named)
        return;
    size_t digits = strspn(device, "0123456789");
    if (digits == 0 || digits > 4 || device[digits])
        die("--device takes gpu, sim, or the number of a GPU, not '%s'", device);
    backend_use_device((int)strtol(device, NULL, 10));
}

static size_t default_items(const ProgramSpec *spec)
{
    if (backend_is_simulator())
        return spec->simulator_items ? spec->simulator_items : SIMULATOR_ITEMS;
    return spec->gpu_items ? spec->gpu_items : GPU_ITEMS;
}

int32_t *program_read_integers(Program *program, uint32_t greatest)
{
    const char *path = program->input;
    NpyArray array = npy_read(path);
    if (array.type.kind == NPY_FLOAT)
        die("%s: it holds %s, and integers are needed; convert it with "
            "np.save('new.npy', np.load(FILE).astype('int32'))",
            path, npy_type_name(array.type));
    if (array.count > MAX_ITEMS)
        die("%s has %zu items; a chapter's program takes %d at most", path, array.count, MAX_ITEMS);

    program->n = (unsigned)array.count;
    int32_t *items = host_alloc(array.count, sizeof *items);
    for (size_t i = 0; i < array.count; i++) {
        double number = npy_number(&array, i);
        if (number < INT32_MIN || number > greatest)
            die("%s: element %zu does not fit in %s; convert it with np.save('new.npy', "
                "np.load(FILE).clip(-2**31, 2**31 - 1).astype('int32'))",
                path, i, greatest == INT32_MAX ? "int32" : "32 bits");
        items[i] = (int32_t)(int64_t)number;
    }
    npy_free(&array);
    return items;
}

static void prepare_input(Program *program, double threshold)
{
    if (program->input) {
        program->items = program_read_integers(program, INT32_MAX);
    } else {
        program->items = host_alloc(program->n, sizeof *program->items);
        program->threshold =
            input_random(program->items, program->n, program->seed, program->keep_percent);
    }
    if (!isnan(threshold))
        program->threshold = (int32_t)floor(threshold);

    program->expected = host_alloc(program->n, sizeof *program->expected);
    program->kept = (unsigned)reference_select(program->items, program->n, program->threshold,
                                               program->expected);
    if (program->input || !isnan(threshold))
        program->keep_percent = program->n ? 100.0 * program->kept / program->n : 0;
}

Program program_start(char **argv, const ProgramSpec *spec)
{
    Program program = {
        .op = "select", .item_bytes = sizeof(int32_t), .seed = 1, .host_only = spec->host_only};
    Request request = read_options(argv, spec, &program);
    start_on(program.estimates ? "sim" : request.device, argv);
    if (program.estimates) {
        sim_reset((SimOptions){.results_only = true});
        request.n = ESTIMATED_ITEMS;
    }
    program.n = (unsigned)(request.n == N_NOT_GIVEN ? default_items(spec) : request.n);

    const char *place = spec->host_only ? "CPU" : backend_name();
    if (spec->own_input) {
        printf("On the %s\n", place);
        return program;
    }
    prepare_input(&program, request.threshold);
    printf("On the %s: %u items, of which %u are above %d\n", place, program.n, program.kept,
           program.threshold);
    program_show("in", program.items, program.n);
    return program;
}
