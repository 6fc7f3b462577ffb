// Every operator on every type, with the keys and numbers that are easiest to get wrong.
#include "../../solutions/libcompact/src/key_test.h"
#include "inputs.h"
#include "tests.h"

#include <float.h>
#include <math.h>
#include <string.h>

// 2 KiB of keys are a warp's whole part, which it tests several at a time.
enum { KEY_BYTES = 2048 + 256, MAX_NUMBERS = 128 };

static size_t list_numbers(CompactNumber *numbers)
{
    static const double REALS[] = {0,        0.1,     1,       2.5,     0x1p-24, 0x1p-25,
                                   0x1p-149, 2049,    65504,   65520,   0x1p53,  0x1p63,
                                   0x1p64,   FLT_MAX, DBL_MAX, INFINITY};
    static const unsigned POWERS[] = {0, 7, 8, 15, 16, 24, 31, 32, 53, 63};
    size_t count = 0;
    for (size_t i = 0; i < COUNT_OF(REALS); i++) {
        numbers[count++] = compact_real(REALS[i]);
        numbers[count++] = compact_real(-REALS[i]);
    }
    for (size_t i = 0; i < COUNT_OF(POWERS); i++)
        for (int step = -1; step <= 1; step++) {
            uint64_t value = (UINT64_C(1) << POWERS[i]) + step;
            numbers[count++] = compact_uint(value);
            numbers[count++] = compact_int((int64_t)-value);
        }
    numbers[count++] = compact_real(NAN);
    return count;
}

// The bits of the keys at and around the number, and at the ends of each type's range.
static uint64_t awkward_key(CompactType type, CompactNumber number, uint64_t index)
{
    unsigned bits = 8 * key_bytes_of(type);
    uint64_t top = UINT64_C(1) << (bits - 1);
    double real = number.kind == COMPACT_REAL     ? number.as.real
                  : number.kind == COMPACT_SIGNED ? (double)number.as.signed_integer
                                                  : (double)number.as.unsigned_integer;
    float narrow = (float)real;
    uint64_t near = number.as.unsigned_integer;
    if (type == COMPACT_FLOAT64)
        memcpy(&near, &real, sizeof real);
    else if (type == COMPACT_FLOAT32)
        memcpy(&near, &narrow, sizeof narrow);
    else if (number.kind == COMPACT_REAL && fabs(real) < 0x1p63)
        near = (uint64_t)(int64_t)real;

    uint64_t infinity = type == COMPACT_BFLOAT16 ? 0x7f80
                        : bits == 16             ? 0x7c00
                        : bits == 32             ? 0x7f800000
                                                 : 0x7ff0000000000000;
    uint64_t centres[] = {near, 0, infinity, input_bits(bits, index)};
    return (centres[index % 4] + index / 4 % 5 - 2) ^ (index / 20 % 2 * top);
}

// What key_test.h says that the kernels do.
static bool in_ranges(const KeyTest *test, uint64_t key)
{
    Magnitudes range = key >> (8 * test->key_bytes - 1) & 1 ? test->set : test->clear;
    return ((key & test->mask) - range.first < range.count) != test->invert;
}

// On the host, where every number can be tried, and every float of 2 bytes.
static void check_translation(const Call *call)
{
    KeyTest translated;
    EXPECT_OK(compact_key_test(&call->test, call->item_bytes, &translated));
    CompactType type = call->test.type;
    bool every_key = (type == COMPACT_FLOAT16 || type == COMPACT_BFLOAT16) &&
                     call->test.op <= COMPACT_LESS_EQUAL;
    for (uint64_t i = 0; i < (every_key ? 65536 : 400); i++) {
        uint64_t key = every_key ? i : awkward_key(type, call->test.value, i);
        if (in_ranges(&translated, key) != oracle_passes(&call->test, &key))
            fail_call(call, "wrong translation");
    }
}

static void check_kernel(CompactWorkspace work, Call call)
{
    Trial trial = trial_create(call);
    for (uint64_t i = 0; i < call.length; i++) {
        uint64_t center = 8 + input_bits(1, i) % 4 + input_bits(2, i) % 2 * 20; // Of either sign.
        uint64_t key = awkward_key(call.test.type, call.test.value, has_runs(&call) ? center : i);
        memcpy(trial.items + i * call.item_bytes + call.test.offset, &key,
               key_bytes_of(call.test.type));
    }
    trial_run(work, &trial);
    trial_destroy(&trial);
}

void test_comparisons(void)
{
    CompactNumber numbers[MAX_NUMBERS];
    size_t count = list_numbers(numbers);
    CompactWorkspace work = workspace_for(KEY_BYTES, 1);
    uint64_t turn = 0;
    for (CompactType type = 0; type <= COMPACT_BFLOAT16; type++)
        for (CompactOp op = 0; op <= COMPACT_ALL_BITS; op++)
            for (size_t i = 0; i < count; i++) {
                if (op == COMPACT_ALL_BITS && numbers[i].kind == COMPACT_REAL)
                    continue;
                Call call = plain_call(SELECT, KEY_BYTES / key_bytes_of(type), key_bytes_of(type));
                call.test = (CompactTest){type, 0, op, numbers[i], numbers[(7 * i + type) % count]};
                check_translation(&call);
                if (turn++ % sized(37, 5) != 0)
                    continue;
                check_kernel(work, call);

                // The same key as a field of a number, or of a record.
                call.item_bytes = turn % 3 ? 12 : 8;
                call.length = call.capacity = KEY_BYTES / call.item_bytes;
                call.test.offset = turn % 2 * (8 - key_bytes_of(type));
                check_kernel(work, call);
            }
    CUDA_CHECK(cudaFree(work.scratch));
}

// Zeros of either sign, infinities and NaNs, side by side: as numbers, and as fields.
void test_equal_keys(void)
{
    CompactWorkspace work = workspace_for(KEY_BYTES, 1);
    for (CompactType type = 0; type <= COMPACT_BFLOAT16; type++)
        for (size_t offset = 0; offset <= 1; offset++) {
            size_t item_bytes = offset + key_bytes_of(type);
            Call call = plain_call(RUNS, KEY_BYTES / item_bytes, item_bytes);
            call.test = (CompactTest){type, offset, .value = compact_real(NAN)};
            check_kernel(work, call);
        }
    CUDA_CHECK(cudaFree(work.scratch));
}
