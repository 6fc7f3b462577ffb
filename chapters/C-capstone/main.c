// Chapter C's program: your select and your encoder, each beside CUB's.
#include "buffers.h"
#include "capstone.h"
#include "errors.h"
#include "program/program.h"
#include "with_cub.h"

#include <stdio.h>
#include <stdlib.h>
#include <string.h>

// A function that has yet to be written is NULL, so that one exercise runs without the other.
#pragma weak select_scratch_bytes
#pragma weak select_greater
#pragma weak encode_scratch_bytes
#pragma weak encode_runs

typedef struct {
    unsigned n;
    int32_t threshold;
    int32_t *d_in, *d_out;
    unsigned *d_lengths;
    void *d_count; // of 32 or 64 bits; a GPU is little-endian, so either can be read as 32
    void *d_scratch;
    size_t scratch_bytes;
} Job;

typedef struct {
    const int32_t *values;
    const unsigned *lengths; // NULL for a select
    unsigned count;
} Expected;

static void own_select(void *context)
{
    const Job *job = context;
    CUDA_CHECK(select_greater(job->d_in, job->n, job->threshold, job->d_out, job->d_count,
                              job->d_scratch, NULL));
}

static void cub_select(void *context)
{
    Job *job = context;
    CUDA_CHECK(select_with_cub(job->d_scratch, &job->scratch_bytes, job->d_in, job->n,
                               job->threshold, job->d_out, job->d_count));
}

static void own_encode(void *context)
{
    const Job *job = context;
    CUDA_CHECK(encode_runs(job->d_in, job->n, job->d_out, job->d_lengths, job->d_count,
                           job->d_scratch, NULL));
}

static void cub_encode(void *context)
{
    Job *job = context;
    CUDA_CHECK(encode_with_cub(job->d_scratch, &job->scratch_bytes, job->d_in, job->n, job->d_out,
                               job->d_lengths, job->d_count));
}

static bool holds(const void *d_words, const void *expected, size_t count)
{
    void *words = device_download(d_words, count, sizeof(int32_t));
    bool same = memcmp(words, expected, count * sizeof(int32_t)) == 0;
    free(words);
    return same;
}

// The job comes without scratch. CUB is asked for its size, and for the others it is `own_bytes`.
static void run_step(Program *program, Step step, Job job, Expected expected, size_t own_bytes)
{
    step.context = &job;
    job.scratch_bytes = own_bytes;
    if (step.work == cub_select || step.work == cub_encode)
        step.work(&job);
    job.d_scratch = device_alloc("scratch", job.scratch_bytes, 1);
    // An earlier step's answer may still lie in this memory.
    CUDA_CHECK(cudaMemset(job.d_out, 0xa5, job.n * sizeof *job.d_out));
    CUDA_CHECK(cudaMemset(job.d_lengths, 0xa5, job.n * sizeof *job.d_lengths));
    CUDA_CHECK(cudaMemset(job.d_count, 0xa5, sizeof(uint64_t)));

    step.work(&job);
    bool right = holds(job.d_count, &expected.count, 1) &&
                 holds(job.d_out, expected.values, expected.count) &&
                 (!expected.lengths || holds(job.d_lengths, expected.lengths, expected.count));
    if (program_verify(program, step.name, right))
        program_measure(program, step);
    CUDA_CHECK(cudaFree(job.d_scratch));
}

static void run_selects(Program *program, Job job)
{
    Expected expected = {program->expected, NULL, program->kept};
    CUDA_CHECK(cudaMemcpy(job.d_in, program->items, job.n * sizeof(int32_t), cudaMemcpyDefault));
    if (select_scratch_bytes && select_greater)
        run_step(program, (Step){"C-select", own_select, .op = "select"}, job, expected,
                 select_scratch_bytes(job.n));
    else
        puts("C-select: not written yet");
    run_step(program, (Step){"C-cub", cub_select, .op = "select"}, job, expected, 0);
}

// Each item that the select keeps starts a run, so the mean run is 100 / --keep items long.
static void run_encoders(Program *program, Job job)
{
    int32_t *items = host_alloc(job.n, sizeof *items), *values = host_alloc(job.n, sizeof *values);
    unsigned *lengths = host_alloc(job.n, sizeof *lengths), runs = 0;
    for (unsigned i = 0; i < job.n; i++) {
        if (i == 0 || (program->items[i] > job.threshold && program->items[i] != items[i - 1]))
            values[runs++] = program->items[i];
        items[i] = values[runs - 1];
        lengths[runs - 1]++;
    }
    printf("The input to encode has %u runs.\n", runs);

    Expected expected = {values, lengths, runs};
    CUDA_CHECK(cudaMemcpy(job.d_in, items, job.n * sizeof *items, cudaMemcpyDefault));
    if (encode_scratch_bytes && encode_runs)
        run_step(program, (Step){"C-runs", own_encode, .op = "encode"}, job, expected,
                 encode_scratch_bytes(job.n));
    else
        puts("C-runs: not written yet");
    run_step(program, (Step){"C-cub-runs", cub_encode, .op = "encode"}, job, expected, 0);
    free(lengths);
    free(values);
    free(items);
}

int main(int argc, char **argv)
{
    (void)argc;
    Program program = program_start(argv, &(ProgramSpec){.summary = "The capstone, beside CUB."});
    Job job = {
        .n = program.n,
        .threshold = program.threshold,
        .d_in = device_alloc("in", program.n, sizeof(int32_t)),
        .d_out = device_alloc("out", program.n, sizeof(int32_t)),
        .d_lengths = device_alloc("lengths", program.n, sizeof(unsigned)),
        .d_count = device_alloc("count", 1, sizeof(uint64_t)),
    };
    run_selects(&program, job);
    run_encoders(&program, job);

    CUDA_CHECK(cudaFree(job.d_count));
    CUDA_CHECK(cudaFree(job.d_lengths));
    CUDA_CHECK(cudaFree(job.d_out));
    CUDA_CHECK(cudaFree(job.d_in));
    return program_finish(&program);
}
