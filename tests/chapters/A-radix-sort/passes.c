// A stand-in takes the place of exercise A.1. It splits on the CPU, and notes how it was called.
#include "backend.h"
#include "cases.h"
#include "errors.h"

/// What the stand-in works from, and what it has seen.
typedef struct {
    unsigned n;
    uint32_t *keys; ///< Space to split in.
    const void *d_scratch;
    unsigned splits;
    int last_bit;
    bool went_down;     ///< A split was by a lower bit than the one before it.
    uint64_t own_waits; ///< Not the exercise's.
} Splits;

static Splits seen;

static uint64_t waits_so_far(void)
{
    return backend_is_simulator() ? sim_host_counts().synchronisations : 0;
}

static void split_on_cpu(const uint32_t *d_in, int bit, uint32_t *d_out, cudaStream_t stream)
{
    size_t bytes = seen.n * sizeof *d_in;
    uint64_t waits = waits_so_far();
    CUDA_CHECK(cudaMemcpyAsync(seen.keys, d_in, bytes, cudaMemcpyDeviceToHost, stream));
    CUDA_CHECK(cudaStreamSynchronize(stream));
    reference_sort(seen.keys, NULL, seen.n, bit, bit + 1, false);
    CUDA_CHECK(cudaMemcpyAsync(d_out, seen.keys, bytes, cudaMemcpyHostToDevice, stream));
    CUDA_CHECK(cudaStreamSynchronize(stream));
    seen.own_waits += waits_so_far() - waits;
}

cudaError_t split_by_bit(const uint32_t *d_in, unsigned n, int bit, uint32_t *d_out,
                         void *d_scratch, cudaStream_t stream)
{
    expect_callers_stream("split_by_bit", stream);
    if (n != seen.n || d_scratch != seen.d_scratch)
        check_fail("wrong arguments", NULL, "split_by_bit needs your n and d_scratch");
    if (bit < 0 || bit > 31)
        check_fail("wrong arguments", "bits.end is one past the last bit of the range",
                   "split_by_bit was given bit %d", bit);
    if (d_in == d_out && n > 0)
        check_fail("a split in place", "one block would overwrite keys that another has not read",
                   "split_by_bit was given the same buffer to read and to write");
    seen.went_down |= seen.splits > 0 && bit < seen.last_bit;
    seen.last_bit = bit;
    if (seen.splits++ == 0 && check_must_fail)
        return PLANTED_ERROR;
    split_on_cpu(d_in, bit, d_out, stream);
    return cudaSuccess;
}

static const char *advice_for(bool result_is_in_spare, unsigned width)
{
    if (result_is_in_spare)
        return LIKELY
            "the sorted keys are in d_spare; the last split must be the one that writes d_out";
    if (seen.went_down)
        return "the last split decides most, so start from the lowest bit";
    if (seen.splits != width)
        return "it takes one split for each bit from bits.begin to just before bits.end";
    return "each split must read what the one before it wrote";
}

static void run(const Case *c)
{
    BitRange bits = bits_of(c);
    unsigned width = (unsigned)(bits.end - bits.begin);
    const uint32_t *keys = keys_of(c);
    const uint32_t *d_in = check_input("in", keys, c->n, sizeof *keys);
    uint32_t *d_out = check_output("out", c->n, sizeof *keys);
    uint32_t *d_spare = check_output("spare", c->n, sizeof *keys);
    void *d_scratch = check_output("scratch", split_scratch_bytes(c->n), 1);
    seen = (Splits){c->n, check_host_alloc(c->n, sizeof *keys), .d_scratch = d_scratch};
    cudaStream_t stream = check_stream();
    CHECK_STREAM_CALL(sort_by_splits(d_in, c->n, bits, d_out, d_spare, d_scratch, stream));

    const uint32_t *expected = sorted(keys, NULL, c->n, bits, false);
    bool in_spare = seen.splits == width && !seen.went_down && holds(d_spare, expected, c->n);
    expect_keys("sort_by_splits", d_out, expected, c->n, bits, advice_for(in_spare, width));
    require_at_least("splits", seen.splits, width, "this sort is made of one split for each bit");
    require_at_most("splits", seen.splits, width, "one for each bit of the range is enough");
    require_at_most("waits", check_host_counts().synchronisations - seen.own_waits, 0,
                    "the stream keeps the splits in order, so the host need not wait for them");

    seen.splits = 0;
    if (c->n == 7)
        CHECK_FAILING_CALL("split_by_bit",
                           sort_by_splits(d_in, c->n, bits, d_out, d_spare, d_scratch, stream));
}

// The exercise does the same at every size, and the stand-in is slow.
const Check check = {.run = run, .max_items = 1 << 20, .counted_items = 5003, .one_schedule = true};
