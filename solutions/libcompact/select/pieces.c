#include "pieces.h"
#include "buffers.h"

/// Larger pieces would only take memory from others: the copies cost far more than the launches.
enum { MAX_PIECE_BYTES = 1 << 28 };

static size_t smaller(size_t a, size_t b)
{
    return a < b ? a : b;
}

static void reverse(char *items, size_t length, size_t item_bytes)
{
    for (size_t i = 0; i < length / 2; i++) {
        char *front = items + i * item_bytes;
        char *back = items + (length - 1 - i) * item_bytes;
        for (size_t b = 0; b < item_bytes; b++) {
            char byte = front[b];
            front[b] = back[b];
            back[b] = byte;
        }
    }
}

/// The device is little-endian, so big-endian keys are reversed for the trip, and then back.
static void reverse_big_endian_keys(char *items, size_t length, Plan plan)
{
    for (size_t i = 0; plan.key_type.big_endian && i < length; i++)
        reverse(items + i * plan.item_bytes + plan.filter.test.offset, plan.key_type.bytes, 1);
}

static void check(CompactStatus status)
{
    if (status == COMPACT_CUDA_ERROR)
        CUDA_CHECK(cudaGetLastError());
    if (status != COMPACT_OK)
        die("%s", compact_status_message(status));
}

static size_t piece_capacity(Plan plan)
{
    size_t free_bytes;
    size_t total_bytes;
    CUDA_CHECK(cudaMemGetInfo(&free_bytes, &total_bytes));
    // A third each for the input and the output leaves room for the scratch.
    size_t room = free_bytes / 3;
    if (plan.item_bytes > room)
        die("a row of %zu bytes needs three times that on the device, where %zu are free",
            plan.item_bytes, free_bytes);
    size_t capacity = smaller(room, MAX_PIECE_BYTES) / plan.item_bytes;
    return smaller(capacity ? capacity : 1, plan.length);
}

/// Selects from `in` on the device, and copies what is kept to `to`. libcompact cannot invert a
/// test, but a partition leaves the items that fail at the back, in reverse order.
static size_t select_piece(CompactWorkspace work, CompactInput in, Filter filter, CompactOutput out,
                           char *to)
{
    check(filter.inverted ? compact_partition(work, in, filter.test, out)
                          : compact_select(work, in, filter.test, out));
    uint64_t passed;
    CUDA_CHECK(cudaMemcpy(&passed, out.count, sizeof passed, cudaMemcpyDeviceToHost));
    size_t kept = filter.inverted ? in.length - passed : passed;
    const char *d_kept = (const char *)out.items + (filter.inverted ? passed * in.item_bytes : 0);
    CUDA_CHECK(cudaMemcpy(to, d_kept, kept * in.item_bytes, cudaMemcpyDeviceToHost));
    if (filter.inverted)
        reverse(to, kept, in.item_bytes);
    return kept;
}

size_t select_in_pieces(void *items, Plan plan)
{
    if (plan.length == 0)
        return 0;
    size_t capacity = piece_capacity(plan);
    void *d_in = device_alloc("in", capacity, plan.item_bytes);
    CompactOutput out = {device_alloc("out", capacity, plan.item_bytes), capacity,
                         device_alloc("count", 1, sizeof *out.count)};
    CompactWorkspace work = {.scratch_bytes = compact_scratch_bytes(capacity, plan.item_bytes)};
    work.scratch = device_alloc("scratch", work.scratch_bytes, 1);
    check(compact_init(work));

    // A piece is on the device before what it keeps overwrites it.
    char *bytes = items;
    reverse_big_endian_keys(bytes, plan.length, plan);
    size_t kept = 0;
    for (size_t first = 0; first < plan.length; first += capacity) {
        CompactInput in = {d_in, smaller(capacity, plan.length - first), plan.item_bytes};
        CUDA_CHECK(cudaMemcpy(d_in, bytes + first * plan.item_bytes, in.length * plan.item_bytes,
                              cudaMemcpyHostToDevice));
        kept += select_piece(work, in, plan.filter, out, bytes + kept * plan.item_bytes);
    }
    reverse_big_endian_keys(bytes, kept, plan);
    DEVICE_FREE(d_in, out.items, out.count, work.scratch);
    return kept;
}
