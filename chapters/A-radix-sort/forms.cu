// A worked example: CUB's radix sort of signed keys, of floats, and of many segments at once.
// To run it: ./course run A --example forms
#include "inputs.h"
#include "keys.h"
#include "reference_sort.h"

#include <cub/device/device_radix_sort.cuh>
#include <cub/device/device_segmented_radix_sort.cuh>
#include <math.h>
#include <stdlib.h>
#include <string.h>

static const uint32_t SIGN_BIT = 0x80000000;

// One scratch buffer serves every sort, and grows when it must. It starts at an odd address, to
// show that CUB needs no alignment.
struct Scratch {
    char *d_bytes;
    size_t size;
};

static void *misaligned(Scratch *scratch, size_t bytes)
{
    if (bytes > scratch->size) {
        DEVICE_FREE(scratch->d_bytes);
        *scratch = {(char *)device_alloc("scratch", 1 + bytes, 1), bytes};
    }
    return scratch->d_bytes + 1;
}

#define CALL_TWICE(scratch, function, ...)                                                         \
    do {                                                                                           \
        size_t bytes = 0;                                                                          \
        CUDA_CHECK(function(NULL, bytes, __VA_ARGS__));                                            \
        CUDA_CHECK(function(misaligned(scratch, bytes), bytes, __VA_ARGS__));                      \
    } while (0)

enum KeyType { UNSIGNED, SIGNED, FLOAT };

// CUB maps each key to an unsigned integer with the same ordering, as this function does.
static uint32_t as_unsigned(uint32_t bits, KeyType type)
{
    if (type == UNSIGNED)
        return bits;
    if (type == FLOAT && bits == SIGN_BIT)
        bits = 0; // -0.0 ties with 0.0
    return type == FLOAT && bits & SIGN_BIT ? ~bits : bits ^ SIGN_BIT;
}

// Every sort here reads the same 32-bit words, reinterpreted as its own key type.
struct Input {
    int n, segments;
    uint32_t *keys, *d_keys;
    int *offsets; // segment s is from offsets[s] up to offsets[s + 1]
};

// Whether the result is the CPU's, and the input is unchanged. Each value is its key's index in the
// input, and `d_values` is NULL for a sort of keys alone.
static bool is_sorted(Input in, KeyType type, int begin_bit, int end_bit, bool descending,
                      const uint32_t *d_keys, const uint32_t *d_values = NULL)
{
    uint32_t *keys = (uint32_t *)host_alloc(in.n, sizeof *keys);
    uint32_t *values = (uint32_t *)host_alloc(in.n, sizeof *values);
    for (int i = 0; i < in.n; i++) {
        keys[i] = as_unsigned(in.keys[i], type);
        values[i] = i;
    }
    for (const int *first = in.offsets; first < in.offsets + in.segments; first++)
        reference_sort(keys + *first, values + *first, first[1] - *first, begin_bit, end_bit,
                       descending);
    for (int i = 0; i < in.n; i++)
        keys[i] = in.keys[values[i]];

    bool right = device_equals(d_keys, keys, in.n, sizeof *keys) &&
                 (!d_values || device_equals(d_values, values, in.n, sizeof *values)) &&
                 device_equals(in.d_keys, in.keys, in.n, sizeof *keys);
    free(values);
    free(keys);
    return right;
}

// Random bits, except that every eighth key is a special float: a zero, a NaN or an infinity. Each
// boundary of a segment is at a random index in its own interval. The first segment is empty.
static Input make_input(int n, uint64_t seed, int typical_length)
{
    static const float awkward[] = {0.0F, -0.0F, NAN, -NAN, INFINITY, -INFINITY};
    uint32_t *keys = (uint32_t *)host_alloc(n, sizeof *keys);
    for (int i = 0; i < n; i++) {
        keys[i] = (uint32_t)input_bits(seed, i);
        if (i % 8 == 0)
            memcpy(&keys[i], &awkward[i / 8 % 6], sizeof *keys);
    }
    int segments = n / typical_length + 2;
    int *offsets = (int *)host_alloc(segments + 1, sizeof *offsets);
    for (int s = 2; s < segments; s++)
        offsets[s] = (s - 2) * typical_length + (int)(input_bits(~seed, s) % typical_length);
    offsets[segments] = n;
    return {n, segments, keys, (uint32_t *)device_upload("keys", keys, n, sizeof *keys), offsets};
}

static uint32_t *upload_indices(int n)
{
    uint32_t *values = (uint32_t *)host_alloc(n, sizeof *values);
    for (int i = 0; i < n; i++)
        values[i] = i;
    uint32_t *d_values = (uint32_t *)device_upload("values", values, n, sizeof *values);
    free(values);
    return d_values;
}

int main(int, char **argv)
{
    ProgramSpec spec = {};
    spec.summary = "CUB's radix sort of signed keys, of floats, and of many segments at once.";
    spec.simulator_items = 3000;
    spec.own_input = true;
    Program program = program_start(argv, &spec);
    measure_as_sorts(&program);
    if (program.input)
        die("this example makes its own keys, and has no use for --input");

    int n = (int)program.n, ends[] = {0, n};
    Input in = make_input(n, program.seed, 1000), whole = {n, 1, in.keys, in.d_keys, ends};
    uint32_t *d_values = upload_indices(n);
    int *d_offsets = (int *)device_upload("offsets", in.offsets, in.segments + 1, sizeof(int));
    uint32_t *d_out = (uint32_t *)program_output(&program, "keys out", n, sizeof *d_out);
    uint32_t *d_spare = (uint32_t *)program_output(&program, "values out", n, sizeof *d_spare);
    Scratch scratch = {};

    // The bit range applies after the sign bit is flipped, so negative keys are still the lowest.
    VERIFY_AND_MEASURE(&program, "A-signed", is_sorted(whole, SIGNED, 24, 32, true, d_out))
        CALL_TWICE(&scratch, cub::DeviceRadixSort::SortKeysDescending, (const int32_t *)in.d_keys,
                   (int32_t *)d_out, n, 24, 32);

    VERIFY_AND_MEASURE(&program, "A-floats", is_sorted(whole, FLOAT, 0, 32, false, d_out))
        CALL_TWICE(&scratch, cub::DeviceRadixSort::SortKeys, (const float *)in.d_keys,
                   (float *)d_out, n);

    // Each segment ends where the next begins, so one array gives both its begin and its end.
    VERIFY_AND_MEASURE(&program, "A-segment-keys", is_sorted(in, UNSIGNED, 0, 32, false, d_out))
        CALL_TWICE(&scratch, cub::DeviceSegmentedRadixSort::SortKeys, in.d_keys, d_out, n,
                   in.segments, d_offsets, d_offsets + 1);

    program.item_bytes = sizeof *d_out + sizeof *d_values;
    VERIFY_AND_MEASURE(&program, "A-segment-pairs",
                       is_sorted(in, UNSIGNED, 4, 10, true, d_out, d_spare))
        CALL_TWICE(&scratch, cub::DeviceSegmentedRadixSort::SortPairsDescending, in.d_keys, d_out,
                   d_values, d_spare, n, in.segments, d_offsets, d_offsets + 1, 4, 10);
    program.item_bytes = sizeof *d_out;

    // This form overwrites its input, so it gets a copy.
    cub::DoubleBuffer<uint32_t> d_buffers;
    VERIFY_AND_MEASURE(&program, "A-segment-buffers",
                       is_sorted(in, UNSIGNED, 0, 32, false, d_buffers.Current())) {
        CUDA_CHECK(cudaMemcpyAsync(d_out, in.d_keys, n * sizeof *d_out, cudaMemcpyDeviceToDevice));
        d_buffers = {d_out, d_spare};
        CALL_TWICE(&scratch, cub::DeviceSegmentedRadixSort::SortKeys, d_buffers, n, in.segments,
                   d_offsets, d_offsets + 1);
    }

    DEVICE_FREE(in.d_keys, d_values, d_offsets, scratch.d_bytes);
    free(in.offsets);
    free(in.keys);
    return program_finish(&program);
}
