#include "keys.h"
#include "inputs.h"

#include <stdio.h>

uint32_t *input_keys(Program *program)
{
    if (program->input) // a negative integer keeps its bits, so it sorts after the others
        return (uint32_t *)program_read_integers(program, UINT32_MAX);
    uint32_t mask = program->n <= MAX_SHOWN ? 15 : UINT32_MAX; // small keys are easier to read
    uint32_t *keys = host_alloc(program->n, sizeof *keys);
    for (unsigned i = 0; i < program->n; i++)
        keys[i] = (uint32_t)input_bits(program->seed, i) & mask;
    return keys;
}

void show_keys(const char *label, const uint32_t *keys, unsigned n)
{
    if (n > MAX_SHOWN)
        return;
    printf("  %-8s", label);
    for (unsigned i = 0; i < n; i++)
        printf(" %2u", keys[i]);
    putchar('\n');
}
