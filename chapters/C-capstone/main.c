// Chapter C's program: your select and your encoder, each beside CUB's.
#include "capstone.h"
#include "program/program.h"
#include "with_cub.h"

#include <stdio.h>
#include <stdlib.h>

// A function that has yet to be written is NULL, so that one exercise runs without the other.
#pragma weak select_scratch_bytes
#pragma weak select_greater
#pragma weak encode_scratch_bytes
#pragma weak encode_runs

static void run_selects(Program *program, int32_t *d_out, unsigned *d_count)
{
    unsigned n = program->n;
    int32_t threshold = program->threshold;
    int32_t *d_in = device_upload("in", program->items, n, sizeof *d_in);

    if (select_scratch_bytes && select_greater) {
        uint64_t kept = program->kept;
        uint64_t *d_kept = program_output(program, "count", 1, sizeof *d_kept);
        void *d_scratch = device_alloc("scratch", select_scratch_bytes(n), 1);
        VERIFY_AND_MEASURE(program, "C-select",
                           device_equals(d_kept, &kept, 1, sizeof kept) &&
                               program_holds(program, "out", d_out, program->expected, kept))
            CUDA_CHECK(select_greater(d_in, n, threshold, d_out, d_kept, d_scratch, NULL));
        DEVICE_FREE(d_scratch);
    } else {
        puts("C-select: not written yet");
    }

    size_t bytes = 0;
    CUDA_CHECK(select_with_cub(NULL, &bytes, d_in, n, threshold, d_out, d_count));
    void *d_scratch = device_alloc("scratch", bytes, 1);
    VERIFY_AND_MEASURE(program, "C-cub", select_is_right(program, d_out, d_count, STABLE))
        CUDA_CHECK(select_with_cub(d_scratch, &bytes, d_in, n, threshold, d_out, d_count));
    DEVICE_FREE(d_in, d_scratch);
}

// Each item that the select keeps starts a run, so the mean run is 100 / --keep items long.
static unsigned make_runs(Program *program, int32_t *values, unsigned *lengths)
{
    int32_t *items = program->items;
    unsigned runs = 0;
    for (unsigned i = 0; i < program->n; i++) {
        if (i == 0 || (items[i] > program->threshold && items[i] != items[i - 1]))
            values[runs++] = items[i];
        items[i] = values[runs - 1];
        lengths[runs - 1]++;
    }
    return runs;
}

typedef struct {
    int32_t *values;
    unsigned *lengths, *count;
} Runs;

static bool holds_runs(Runs d_runs, Runs expected)
{
    return device_equals(d_runs.count, expected.count, 1, sizeof(unsigned)) &&
           device_equals(d_runs.values, expected.values, *expected.count, sizeof(int32_t)) &&
           device_equals(d_runs.lengths, expected.lengths, *expected.count, sizeof(unsigned));
}

static void run_encoders(Program *program, int32_t *d_values, unsigned *d_count)
{
    unsigned n = program->n, runs = 0;
    Runs expected = {host_alloc(n, sizeof(int32_t)), host_alloc(n, sizeof(unsigned)), &runs};
    runs = make_runs(program, expected.values, expected.lengths);
    printf("The input to encode has %u runs.\n", runs);
    int32_t *d_in = device_upload("in", program->items, n, sizeof *d_in);
    unsigned *d_lengths = program_output(program, "lengths", n, sizeof *d_lengths);
    Runs d_runs = {d_values, d_lengths, d_count};

    program->op = "encode";
    if (encode_scratch_bytes && encode_runs) {
        void *d_scratch = device_alloc("scratch", encode_scratch_bytes(n), 1);
        VERIFY_AND_MEASURE(program, "C-runs", holds_runs(d_runs, expected))
            CUDA_CHECK(encode_runs(d_in, n, d_values, d_lengths, d_count, d_scratch, NULL));
        DEVICE_FREE(d_scratch);
    } else {
        puts("C-runs: not written yet");
    }

    size_t bytes = 0;
    CUDA_CHECK(encode_with_cub(NULL, &bytes, d_in, n, d_values, d_lengths, d_count));
    void *d_scratch = device_alloc("scratch", bytes, 1);
    VERIFY_AND_MEASURE(program, "C-cub-runs", holds_runs(d_runs, expected))
        CUDA_CHECK(encode_with_cub(d_scratch, &bytes, d_in, n, d_values, d_lengths, d_count));
    DEVICE_FREE(d_in, d_scratch);
    free(expected.lengths);
    free(expected.values);
}

int main(int argc, char **argv)
{
    (void)argc;
    Program program = program_start(argv, &(ProgramSpec){.summary = "The capstone, beside CUB."});
    int32_t *d_out = program_output(&program, "out", program.n, sizeof *d_out);
    unsigned *d_count = program_output(&program, "count", 1, sizeof *d_count);
    run_selects(&program, d_out, d_count);
    run_encoders(&program, d_out, d_count);
    return program_finish(&program);
}
