// A loop on atomicCAS takes its first guess from a plain read
// fix: memory_order_relaxed
#include "fault.cuh"

#include <cuda/atomic>

template <bool FAULTY>
__global__ void multiply(unsigned *product)
{
    cuda::atomic_ref<unsigned> word(*product);
    unsigned seen = FAULTY ? *product : word.load(cuda::memory_order_relaxed); // other access
    for (unsigned guess = ~seen; seen != guess;) {
        guess = seen;
        seen = atomicCAS(product, guess, 2 * guess); // finding: race
    }
}

template <bool FAULTY>
bool run()
{
    Buffer<unsigned> product(1, [](size_t) { return 1U; });
    multiply<FAULTY><<<2, 4>>>(product);
    return product.at(0) == 256;
}
