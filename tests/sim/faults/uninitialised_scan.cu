// Of n + 1 items the last is unset. An exclusive scan does not need it, but an inclusive one does
// says: comes from buffer 2, byte 20000,
// fix: none
#include "fault.cuh"

#include <cub/device/device_scan.cuh>

template <bool FAULTY>
bool run()
{
    const int n = 5000;
    Buffer<int> sums(n + 1);
    int *in, total;
    CHECK(cudaMalloc(&in, (n + 1) * sizeof *in));
    CHECK(cudaMemset(in, 0, n * sizeof *in));
    with_scratch([&](void *scratch, size_t &bytes) {
        return FAULTY ? cub::DeviceScan::InclusiveSum(scratch, bytes, in, sums.items, n + 1)
                      : cub::DeviceScan::ExclusiveSum(scratch, bytes, in, sums.items, n + 1);
    });
    CHECK(cudaMemcpy(&total, sums + n, 4, cudaMemcpyDeviceToHost)); // finding: uninitialised
    return total == 0;
}
