// Chapter A's program: sorts the same keys by hand and with CUB.
#include "keys.h"
#include "reference_sort.h"
#include "sort.h"

#include <stdio.h>
#include <stdlib.h>
#include <string.h>

enum { KEY_BITS = 32 };

static bool holds(const char *label, const uint32_t *d_items, const uint32_t *expected, unsigned n)
{
    uint32_t *items = device_download(d_items, n, sizeof *items);
    show_keys(label, items, n);
    bool same = memcmp(items, expected, n * sizeof *items) == 0;
    free(items);
    return same;
}

static void show_scratch(const Program *program, size_t bytes)
{
    if (program->n > MAX_SHOWN)
        printf("  %zu bytes of scratch\n", bytes);
}

// All work goes on the default stream.
static void run_sorts(Program *program, uint32_t *keys, BitRange bits, bool descending)
{
    unsigned n = program->n;
    uint32_t *d_in = device_upload("in", keys, n, sizeof *d_in);
    uint32_t *d_out = program_output(program, "out", n, sizeof *d_out);
    uint32_t *d_spare = program_output(program, "spare", n, sizeof *d_spare);
    uint32_t *expected = host_alloc(n, sizeof *expected);
    memcpy(expected, keys, n * sizeof *keys);

    VERIFY_AND_MEASURE(program, "A-copy", holds("keys", d_out, expected, n))
        CUDA_CHECK(cudaMemcpyAsync(d_out, d_in, n * sizeof *d_in, cudaMemcpyDeviceToDevice, NULL));

    size_t bytes = split_scratch_bytes(n);
    void *d_scratch = device_alloc("scratch", bytes, 1);
    reference_sort(expected, NULL, n, bits.begin, bits.begin + 1, false);
    VERIFY_AND_MEASURE(program, "A-one-split", holds("keys", d_out, expected, n))
        CUDA_CHECK(split_by_bit(d_in, n, bits.begin, d_out, d_scratch, NULL));
    show_scratch(program, bytes);

    reference_sort(expected, NULL, n, bits.begin, bits.end, false);
    VERIFY_AND_MEASURE(program, "A-splits", holds("keys", d_out, expected, n))
        CUDA_CHECK(sort_by_splits(d_in, n, bits, d_out, d_spare, d_scratch, NULL));
    show_scratch(program, bytes);
    DEVICE_FREE(d_scratch);

    CUDA_CHECK(sort_keys(NULL, &bytes, d_in, n, bits, d_out, NULL));
    d_scratch = device_alloc("scratch", bytes, 1);
    VERIFY_AND_MEASURE(program, "A-cub-keys", holds("keys", d_out, expected, n))
        CUDA_CHECK(sort_keys(d_scratch, &bytes, d_in, n, bits, d_out, NULL));
    show_scratch(program, bytes);
    DEVICE_FREE(d_scratch);

    uint32_t *d_sorted = d_out;
    CUDA_CHECK(sort_in_buffers(NULL, &bytes, d_out, d_spare, n, bits, &d_sorted, NULL));
    d_scratch = device_alloc("scratch", bytes, 1);
    VERIFY_AND_MEASURE(program, "A-cub-buffers", holds("keys", d_sorted, expected, n)) {
        // This sort overwrites its input, so each run starts from a fresh copy.
        CUDA_CHECK(cudaMemcpyAsync(d_out, d_in, n * sizeof *d_in, cudaMemcpyDeviceToDevice, NULL));
        CUDA_CHECK(sort_in_buffers(d_scratch, &bytes, d_out, d_spare, n, bits, &d_sorted, NULL));
    }
    show_scratch(program, bytes);
    DEVICE_FREE(d_scratch);

    // Each value is its key's index in the input. The sorted values go to d_spare.
    uint32_t *values = host_alloc(n, sizeof *values);
    for (unsigned i = 0; i < n; i++)
        values[i] = i;
    uint32_t *d_values = device_upload("values", values, n, sizeof *d_values);
    reference_sort(keys, values, n, bits.begin, bits.end, descending);
    program->item_bytes = sizeof *keys + sizeof *values;
    CUDA_CHECK(sort_pairs(NULL, &bytes, d_in, d_values, n, bits, descending, d_out, d_spare, NULL));
    d_scratch = device_alloc("scratch", bytes, 1);
    VERIFY_AND_MEASURE(program, "A-cub-pairs",
                       holds("keys", d_out, keys, n) && holds("values", d_spare, values, n))
        CUDA_CHECK(sort_pairs(d_scratch, &bytes, d_in, d_values, n, bits, descending, d_out,
                              d_spare, NULL));
    show_scratch(program, bytes);

    DEVICE_FREE(d_in, d_values, d_scratch);
    free(values);
    free(expected);
}

int main(int argc, char **argv)
{
    (void)argc;
    uint64_t begin = 0;
    uint64_t end = KEY_BITS;
    bool descending = false;
    const Option options[] = {
        {"--begin-bit", "BIT", "ignore the bits below this (default 0)", .number = &begin,
         .max = KEY_BITS - 1},
        {"--end-bit", "BIT", "ignore this bit and those above (default 32)", .number = &end,
         .min = 1, .max = KEY_BITS},
        {"--descending", NULL, "sort the pairs with the highest key first", .flag = &descending},
        {0},
    };
    Program program =
        program_start(argv, &(ProgramSpec){"Radix sorts, by hand and with CUB.", options,
                                           .simulator_items = 6000, .own_input = true});
    if (begin >= end)
        die("--begin-bit must be less than --end-bit");
    measure_as_sorts(&program);

    uint32_t *keys = input_keys(&program);
    printf("%u unsigned keys, by bits %d to %d\n", program.n, (int)begin, (int)end - 1);
    show_keys("in", keys, program.n);
    run_sorts(&program, keys, (BitRange){(int)begin, (int)end}, descending);
    free(keys);
    return program_finish(&program);
}
