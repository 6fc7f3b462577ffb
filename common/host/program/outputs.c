// The device memory that a program owns, and the end of a run.
#include "program/program.h"

#include <stdlib.h>

struct ProgramOutput {
    void *d_items;
    size_t bytes;
    ProgramOutput *next;
};

void *program_output(Program *program, const char *name, size_t count, size_t item_bytes)
{
    void *d_items = device_alloc(name, count, item_bytes);
    ProgramOutput *output = host_alloc(1, sizeof *output);
    *output = (ProgramOutput){d_items, count * item_bytes, program->outputs};
    program->outputs = output;
    return d_items;
}

void program_poison_outputs(const Program *program)
{
    for (const ProgramOutput *output = program->outputs; output; output = output->next)
        CUDA_CHECK(cudaMemset(output->d_items, 0xff, output->bytes));
    if (!program->host_only)
        CUDA_CHECK(cudaDeviceSynchronize());
}

int program_finish(Program *program)
{
    while (program->outputs) {
        ProgramOutput *output = program->outputs;
        program->outputs = output->next;
        CUDA_CHECK(cudaFree(output->d_items));
        free(output);
    }
    free(program->items);
    free(program->expected);
    return program->failed ? EXIT_FAILURE : EXIT_SUCCESS;
}
