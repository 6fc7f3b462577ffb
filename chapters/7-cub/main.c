// Chapter 7's program: CUB's select on the usual input, and the rest on runs of equal keys.
#include "inputs.h"
#include "on_the_cpu.h"
#include "program/program.h"
#include "wrappers.h"

#include <stdio.h>
#include <stdlib.h>

enum { DEFAULT_MAXSEG = 4, PARTS = 3 };

/// Runs both phases of `function` on the default stream: the size query, and then the work.
#define CALL_TWICE(function, ...)                                                                  \
    do {                                                                                           \
        size_t bytes = 0;                                                                          \
        CUDA_CHECK(function(NULL, &bytes, __VA_ARGS__, NULL));                                     \
        void *d_scratch = device_alloc("scratch", bytes, 1);                                       \
        CUDA_CHECK(function(d_scratch, &bytes, __VA_ARGS__, NULL));                                \
        CUDA_CHECK(cudaFree(d_scratch));                                                           \
    } while (0)

/// Turns the items into runs of 1 to `maxseg` equal keys, and returns one of them as the pivot.
static int32_t make_runs(Program *program, uint64_t maxseg)
{
    uint64_t left = 0;
    for (unsigned i = 0; i < program->n; i++, left--) {
        if (left > 0)
            program->items[i] = program->items[i - 1];
        else
            left = 1 + input_bits(~program->seed, i) % maxseg;
    }
    return program->n ? program->items[input_bits(~program->seed, program->n) % program->n] : 0;
}

/// Verifies a result of `length` items and its count, and poisons them for the next step.
static void verify(Program *program, const char *name, const int32_t *d_out,
                   const int32_t *expected, unsigned length, const unsigned *d_count,
                   unsigned count)
{
    program_verify(program, name,
                   program_holds(program, "out", d_out, expected, length) &&
                       device_equals(d_count, &count, 1, sizeof count));
    program_poison_outputs(program);
}

static void run_three_ways(Program *program, const int32_t *d_in, int32_t pivot, int32_t *expected)
{
    unsigned n = program->n;
    const char *const labels[PARTS] = {"below", "equal", "above"};
    int32_t *d_parts[PARTS];
    for (int part = 0; part < PARTS; part++)
        d_parts[part] = program_output(program, labels[part], n, sizeof(int32_t));
    unsigned *d_counts = program_output(program, "counts", PARTS - 1, sizeof *d_counts);
    program_poison_outputs(program);
    CALL_TWICE(partition_around, d_in, n, pivot, d_parts[0], d_parts[1], d_parts[2], d_counts);

    const int64_t starts[PARTS + 1] = {INT32_MIN, pivot, pivot + 1LL, INT32_MAX + 1LL};
    bool right = true;
    for (int part = 0; part < PARTS; part++) {
        unsigned count =
            cpu_between(program->items, n, starts[part], starts[part + 1] - 1, expected);
        right &= program_holds(program, labels[part], d_parts[part], expected, count);
        if (part < PARTS - 1 && n > 0)
            right &= device_equals(&d_counts[part], &count, 1, sizeof count);
    }
    program_verify(program, "7-three-ways", right);
}

static void run_on_runs(Program *program, uint64_t maxseg, int32_t *d_out, unsigned *d_count)
{
    unsigned n = program->n;
    int32_t pivot = make_runs(program, maxseg);
    printf("With each key up to %zu times in a row, and %d as the pivot\n", (size_t)maxseg, pivot);
    program_show("in", program->items, n);
    int32_t *expected = host_alloc(n, sizeof *expected);
    uint8_t *flags = host_alloc(n, sizeof *flags);
    for (unsigned i = 0; i < n; i++)
        flags[i] = program->items[i] == pivot;
    int32_t *d_in = device_upload("in", program->items, n, sizeof *d_in);
    uint8_t *d_flags = device_upload("flags", flags, n, sizeof *d_flags);
    program_poison_outputs(program);

    CALL_TWICE(select_flagged, d_in, d_flags, n, d_out, d_count);
    unsigned count = cpu_between(program->items, n, pivot, pivot, expected);
    verify(program, "7-flagged", d_out, expected, count, d_count, count);

    CALL_TWICE(select_unique, d_in, n, d_out, d_count);
    count = cpu_unique(program->items, n, expected);
    verify(program, "7-unique", d_out, expected, count, d_count, count);

    CALL_TWICE(partition_above, d_in, n, pivot, d_out, d_count);
    count = cpu_partition(program->items, n, pivot, true, expected);
    verify(program, "7-partition", d_out, expected, n, d_count, count);

    run_three_ways(program, d_in, pivot, expected);

    CUDA_CHECK(partition_in_order(d_in, n, pivot, d_out, d_count, NULL));
    count = cpu_partition(program->items, n, pivot, false, expected);
    verify(program, "7-in-order", d_out, expected, n, d_count, count);

    DEVICE_FREE(d_in, d_flags);
    free(flags);
    free(expected);
}

int main(int argc, char **argv)
{
    (void)argc;
    uint64_t maxseg = 0;
    const Option options[] = {
        {"--maxseg", "ITEMS", "the longest run of equal keys to make (default 4; 1 with --input)",
         .number = &maxseg, .min = 1},
        {0},
    };
    Program program =
        program_start(argv, &(ProgramSpec){"CUB's selects and partitions.", .options = options});
    unsigned n = program.n;
    int32_t threshold = program.threshold;
    int32_t *d_in = device_upload("in", program.items, n, sizeof *d_in);
    int32_t *d_out = program_output(&program, "out", n, sizeof *d_out);
    unsigned *d_count = program_output(&program, "count", 1, sizeof *d_count);

    size_t scratch_bytes = 0;
    CUDA_CHECK(select_above(NULL, &scratch_bytes, d_in, n, threshold, d_out, d_count, NULL));
    void *d_scratch = device_alloc("scratch", scratch_bytes, 1);
    VERIFY_AND_MEASURE(&program, "7-cub", select_is_right(&program, d_out, d_count, STABLE)) {
        size_t bytes = 0; // both phases are timed, but not the allocation
        CUDA_CHECK(select_above(NULL, &bytes, d_in, n, threshold, d_out, d_count, NULL));
        CUDA_CHECK(select_above(d_scratch, &bytes, d_in, n, threshold, d_out, d_count, NULL));
    }
    DEVICE_FREE(d_in, d_scratch);

    if (maxseg == 0)
        maxseg = program.input ? 1 : DEFAULT_MAXSEG;
    run_on_runs(&program, maxseg, d_out, d_count);
    return program_finish(&program);
}
