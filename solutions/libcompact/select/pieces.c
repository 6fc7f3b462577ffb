#include "pieces.h"
#include "errors.h"

/// Larger pieces would only take memory from others: the copies cost far more than the launches.
enum { MAX_PIECE_BYTES = 1 << 28 };

typedef struct {
    size_t capacity; ///< In items.
    void *d_in;
    void *d_out;
    uint64_t *d_count;
    CompactWorkspace work;
} Device;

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

static Device device_open(Plan plan)
{
    Device device = {.capacity = piece_capacity(plan)};
    device.work.scratch_bytes = compact_scratch_bytes(device.capacity, plan.item_bytes);
    CUDA_CHECK(cudaMalloc(&device.d_in, device.capacity * plan.item_bytes));
    CUDA_CHECK(cudaMalloc(&device.d_out, device.capacity * plan.item_bytes));
    CUDA_CHECK(cudaMalloc((void **)&device.d_count, sizeof *device.d_count));
    CUDA_CHECK(cudaMalloc(&device.work.scratch, device.work.scratch_bytes));
    check(compact_init(device.work));
    return device;
}

static void device_close(const Device *device)
{
    CUDA_CHECK(cudaFree(device->work.scratch));
    CUDA_CHECK(cudaFree(device->d_count));
    CUDA_CHECK(cudaFree(device->d_out));
    CUDA_CHECK(cudaFree(device->d_in));
}

static size_t read_count(CompactOutput out)
{
    uint64_t count;
    CUDA_CHECK(cudaMemcpy(&count, out.count, sizeof count, cudaMemcpyDeviceToHost));
    return count;
}

static size_t keep_passing(CompactWorkspace work, CompactInput in, CompactTest test,
                           CompactOutput out, void *to)
{
    check(compact_select(work, in, test, out));
    size_t kept = read_count(out);
    CUDA_CHECK(cudaMemcpy(to, out.items, kept * in.item_bytes, cudaMemcpyDeviceToHost));
    return kept;
}

/// libcompact cannot invert a test, but a partition leaves the items that fail at the back.
static size_t keep_failing(CompactWorkspace work, CompactInput in, CompactTest test,
                           CompactOutput out, void *to)
{
    check(compact_partition(work, in, test, out));
    size_t passed = read_count(out);
    size_t kept = in.length - passed;
    const char *d_failed = (const char *)out.items + passed * in.item_bytes;
    CUDA_CHECK(cudaMemcpy(to, d_failed, kept * in.item_bytes, cudaMemcpyDeviceToHost));
    reverse(to, kept, in.item_bytes);
    return kept;
}

/// `to` may overlap `from`: the piece is on the device before any of it is overwritten.
static size_t select_piece(const Device *device, Plan piece, const void *from, void *to)
{
    CUDA_CHECK(
        cudaMemcpy(device->d_in, from, piece.length * piece.item_bytes, cudaMemcpyHostToDevice));
    CompactInput in = {device->d_in, piece.length, piece.item_bytes};
    CompactOutput out = {device->d_out, piece.length, device->d_count};
    if (piece.filter.inverted)
        return keep_failing(device->work, in, piece.filter.test, out, to);
    return keep_passing(device->work, in, piece.filter.test, out, to);
}

size_t select_in_pieces(void *items, Plan plan)
{
    if (plan.length == 0)
        return 0;
    Device device = device_open(plan);
    char *bytes = items;
    reverse_big_endian_keys(bytes, plan.length, plan);
    size_t kept = 0;
    for (size_t first = 0; first < plan.length; first += device.capacity) {
        Plan piece = plan;
        piece.length = smaller(device.capacity, plan.length - first);
        kept += select_piece(&device, piece, bytes + first * plan.item_bytes,
                             bytes + kept * plan.item_bytes);
    }
    reverse_big_endian_keys(bytes, kept, plan);
    device_close(&device);
    return kept;
}
