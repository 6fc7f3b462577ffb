// compact_select_if: a caller's predicate sees each real item once, and nothing else.
#define WARP_SIZE 64 // A name that callers often use must not reach the library's own.
#include <compact/compact.cuh>

#include "buffers.h"
#include "tests.h"

#include <stdlib.h>

namespace {

// Item i's key is i + 1 or its negative, so neither padding nor a repeat goes unseen.
template <size_t FLOATS>
struct Particle {
    float position[FLOATS];
    int32_t key;
};

__device__ int32_t key_of(int32_t item)
{
    return item;
}

template <size_t FLOATS>
__device__ int32_t key_of(const Particle<FLOATS> &item)
{
    return item.key;
}

struct CountingPositive {
    unsigned *sightings; // Of each item, after one word for all that are no item.
    unsigned length;

    template <typename Item>
    __device__ bool operator()(const Item &item) // It need not be const.
    {
        unsigned number = abs(key_of(item));
        atomicAdd(&sightings[number <= length ? number : 0], 1);
        return key_of(item) > 0;
    }
};

} // namespace

template <typename Item>
static void check_predicate(unsigned length, unsigned in_offset, bool in_place)
{
    Call call = plain_call(SELECT, length, sizeof(Item));
    call.test = {COMPACT_INT32, sizeof(Item) - 4, COMPACT_GREATER, compact_int(0), {}};
    call.in_offset = in_offset;
    call.in_place = in_place;
    call.indirect = length % 3 == 1;
    call.live = length / 2;
    Trial trial = trial_create(call);
    for (unsigned i = 0; i < length; i++) {
        int32_t key = (int32_t)(i + 1) * (trial.flags[i] ? 1 : -1);
        memcpy(trial.items + i * sizeof(Item) + call.test.offset, &key, sizeof key);
    }
    unsigned *d_sightings = (unsigned *)device_alloc("sightings", length + 1, sizeof(unsigned));
    CUDA_CHECK(cudaMemset(d_sightings, 0, (length + 1) * sizeof(unsigned)));
    CompactWorkspace work = workspace_for(length, sizeof(Item));

    trial_upload(&trial);
    CompactOutput out = {trial.buffers.out, length, trial.buffers.count};
    CountingPositive predicate = {d_sightings, length};
    const Item *d_misaligned = (const Item *)((const char *)trial.buffers.in + 1);
    EXPECT(compact_select_if(work, d_misaligned, length, predicate, out) == COMPACT_MISALIGNED);
    EXPECT_OK(compact_select_if(work, (const Item *)trial.buffers.in, length, predicate, out,
                                call.indirect ? trial.buffers.live : nullptr));
    trial_verify(&trial);

    unsigned *sightings = (unsigned *)device_download(d_sightings, length + 1, sizeof(unsigned));
    for (unsigned number = 0; number <= length; number++)
        EXPECT(sightings[number] == (number > 0 && number <= live_length(&call)));
    free(sightings);
    DEVICE_FREE(d_sightings, work.scratch);
    trial_destroy(&trial);
}

void test_predicate(void)
{
    const unsigned lengths[] = {0, 1, 33, 513, (unsigned)sized(9001, 3000001)};
    for (unsigned length : lengths) {
        use_schedule(length, 4);
        check_predicate<int32_t>(length, 0, false);
        check_predicate<int32_t>(length, 4, true);
        check_predicate<Particle<2>>(length, 4, length % 3 == 0);
        check_predicate<Particle<40>>(length / 8, 4, false);
    }
}
