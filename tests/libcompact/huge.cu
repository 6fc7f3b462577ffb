// Lengths just under and over 2^31 and 2^32 items.
//
// Item i holds i % 251 in its first byte, so what belongs at any place of the output is a formula.
// The period is prime: an index that wraps round at a power of two lands on another value.
#include "buffers.h"
#include "tests.h"

#include <algorithm>
#include <initializer_list>
#include <inttypes.h>
#include <stdio.h>
#include <stdlib.h>

constexpr unsigned PERIOD = 251;
constexpr unsigned BLOCKS = 4096;
constexpr unsigned THREADS = 256;

static __device__ uint8_t byte_of(uint64_t item, unsigned byte)
{
    return (uint8_t)(byte == 0 ? item % PERIOD : item >> 8 * (byte - 1));
}

static __global__ void fill(uint8_t *in, uint8_t *flags, Call call, unsigned below)
{
    for (uint64_t i = blockIdx.x * THREADS + threadIdx.x; i < call.length; i += BLOCKS * THREADS) {
        for (unsigned byte = 0; byte < call.item_bytes; byte++)
            in[place_of(&call, call.length, i, byte)] = byte_of(i, byte);
        if (kind_of(&call) == COMPACT_BY_FLAGS)
            flags[i] = i % PERIOD < below;
        if (kind_of(&call) == COMPACT_BY_MASK && i % 8 == 0) {
            unsigned bits = 0;
            for (unsigned bit = 0; bit < 8; bit++)
                bits |= ((i + bit) % PERIOD < below) << bit;
            flags[i / 8] = bits;
        }
    }
}

// Which item belongs at a place of the output.
static __device__ uint64_t item_at(uint64_t place, uint64_t length, uint64_t kept, unsigned below)
{
    if (place < kept)
        return place / below * PERIOD + place % below;
    uint64_t rank = length - 1 - place;
    return rank / (PERIOD - below) * PERIOD + below + rank % (PERIOD - below);
}

static __global__ void compare(Buffers buffers, Call call, uint64_t kept, unsigned below,
                               unsigned *wrong)
{
    const uint8_t *out = (const uint8_t *)buffers.out;
    uint64_t written = call.operation == PARTITION ? call.length : min(kept, call.capacity);
    bool right = *buffers.count == kept;
    for (uint64_t i = blockIdx.x * THREADS + threadIdx.x; i < written; i += BLOCKS * THREADS) {
        uint64_t item = item_at(i, call.length, kept, below);
        if (has_indices(&call))
            right &= ((const uint64_t *)out)[i] == item;
        else
            for (unsigned byte = 0; byte < call.item_bytes; byte++)
                right &= out[place_of(&call, call.capacity, i, byte)] == byte_of(item, byte);
    }
    uint64_t rest = call.operation >= SPLIT ? call.length - kept : 0;
    for (uint64_t i = blockIdx.x * THREADS + threadIdx.x; i < rest; i += BLOCKS * THREADS)
        right &= ((const uint8_t *)buffers.second)[i] ==
                 byte_of(item_at(call.length - 1 - i, call.length, kept, below), 0);
    if (!right)
        atomicExch(wrong, 1);
}

static bool fits(size_t bytes)
{
    size_t available = 0;
    size_t total = 0;
    CUDA_CHECK(cudaMemGetInfo(&available, &total));
    return bytes + bytes / 50 < available;
}

// Keeps the items whose first byte is under `below`.
static void check_huge(Call call, unsigned below)
{
    uint64_t live = live_length(&call);
    uint64_t kept = live / PERIOD * below + std::min<uint64_t>(live % PERIOD, below);
    call.test = {COMPACT_UINT8, 0, COMPACT_LESS, compact_uint(below), {}};
    call.capacity = has_indices(&call) ? kept : call.capacity;
    size_t in_bytes = call.length * call.item_bytes;
    size_t written_bytes = call.in_place ? 0 : out_bytes(&call);
    size_t mask_bytes = kind_of(&call) == COMPACT_BY_TEST ? 0 : flag_bytes(&call);
    if (!fits(in_bytes + written_bytes + mask_bytes)) {
        printf("huge: skipped from %" PRIu64 " items on, for lack of GPU memory\n", call.length);
        exit(EXIT_SKIPPED);
    }

    uint8_t *d_in = (uint8_t *)device_alloc("in", in_bytes, 1);
    uint8_t *d_flags = (uint8_t *)device_alloc("flags", mask_bytes, 1);
    char *d_out = (char *)device_alloc("out", written_bytes, 1);
    uint64_t *d_count = (uint64_t *)device_alloc("count", 1, sizeof *d_count);
    uint64_t *d_live = (uint64_t *)device_upload("live", &live, 1, sizeof live);
    unsigned wrong = 0;
    unsigned *d_wrong = (unsigned *)device_upload("wrong", &wrong, 1, sizeof wrong);
    CompactWorkspace work = workspace_for(call.length, call.item_bytes);
    Buffers buffers = {d_in,    d_flags, call.in_place ? (char *)d_in : d_out,
                       d_count, d_live,  d_out + second_start(&call)};

    CUDA_CHECK(cudaMemset(d_out, POISON, written_bytes));
    fill<<<BLOCKS, THREADS>>>(d_in, d_flags, call, below);
    EXPECT_OK(make_call(work, &call, buffers));
    compare<<<BLOCKS, THREADS>>>(buffers, call, kept, below, d_wrong);
    CUDA_CHECK(cudaGetLastError());
    CUDA_CHECK(cudaMemcpy(&wrong, d_wrong, sizeof wrong, cudaMemcpyDeviceToHost));
    if (wrong)
        fail_call(&call, "wrong count or output");

    DEVICE_FREE(d_in, d_flags, d_out, d_count, d_live, d_wrong, work.scratch);
}

void test_huge(void)
{
    for (uint64_t edge = 1ULL << 31; edge <= 1ULL << 32; edge *= 2) {
        for (uint64_t length = edge - 1; length <= edge + 1; length++) {
            check_huge(plain_call(SELECT, length, 1), PERIOD);
            check_huge(plain_call(PARTITION, length, 1), 100);
        }

        uint64_t length = edge + edge / 100; // What is kept, or rejected, passes the edge too.
        Call in_place = plain_call(SELECT, length, 1);
        in_place.in_place = true;
        check_huge(in_place, PERIOD - 1);
        check_huge(plain_call(COUNT, length, 1), PERIOD - 1);
        check_huge(plain_call(PARTITION, length, 1), 1);
        check_huge(plain_call(FLAGGED_SPLIT, length, 1), 1);
        for (Operation operation : {INDICES, FLAGGED_INDICES, MASKED_INDICES})
            check_huge(plain_call(operation, length, 1), 3);
        check_huge(plain_call(FLAGGED, length, 4), PERIOD - 1);
        check_huge(plain_call(SELECT, length, 3), PERIOD - 1);
        check_huge(plain_call(MASKED, length, 1), PERIOD - 1);
        for (Operation operation : {SELECT, FLAGGED, MASKED}) {
            Call call = plain_call(operation, length + 1000000, 2);
            call.indirect = true;
            call.live = length;
            check_huge(call, PERIOD - 1);
            call.cuts = 3;
            call.cut_unit = 1;
            check_huge(call, PERIOD - 1);
        }
    }
}
