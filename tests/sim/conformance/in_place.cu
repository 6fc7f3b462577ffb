// Documented calls whose kernels depart from the memory model, or read past the end of a tile.
#include "../support.cuh"

#include <cub/device/device_run_length_encode.cuh>
#include <thrust/execution_policy.h>
#include <thrust/remove.h>
#include <thrust/set_operations.h>
#include <thrust/transform.h>
#include <thrust/unique.h>

int main()
{
    const int n = 20011;
    const auto thirds = [](size_t i) { return int(i / 3); };
    Buffer<int> a(n, thirds), b(n, thirds), c(n, thirds), out(n), lengths(n), count(1);
    const auto &gpu = thrust::device;

    with_scratch([&](void *scratch, size_t &bytes) {
        return cub::DeviceRunLengthEncode::NonTrivialRuns(scratch, bytes, a.items, out.items,
                                                          lengths.items, count.items, n);
    });
    out.print("runs", count.at(0));
    int *end = thrust::set_intersection(gpu, a.items, a + n, b.items, b + n, out.items);
    out.print("set_intersection", end - out);
    thrust::transform(gpu, out + 1, out + n, out + 1, thrust::negate<int>());
    out.print("transform");
    out.print("remove", thrust::remove(gpu, out.items, out + n, -5) - out);
    a.print("unique", thrust::unique(gpu, a.items, a + n) - a);
    c.print("unique_by_key", thrust::unique_by_key(gpu, b.items, b + n, c.items).second - c);
}
