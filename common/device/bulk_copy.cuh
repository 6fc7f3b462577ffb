/// @file
/// Bulk copies by the Tensor Memory Accelerator (TMA), and the mbarriers that track them.
///
/// An mbarrier is a `uint64_t` in shared memory. It completes when the expected number of threads
/// have arrived, and all the bytes that they announced have been copied. Each is used once here.
#pragma once

#include <stdint.h>

/// Whether the code being compiled may use TMA. Test it with `#if`, inside a device function.
#define HAS_BULK_COPY (__CUDA_ARCH__ >= 900)

/// A pointer to shared memory, in the form that PTX instructions take.
__device__ inline unsigned shared_address(const void *pointer)
{
    return (unsigned)__cvta_generic_to_shared(pointer);
}

/// Sets up an mbarrier to expect `arrivals` arrivals. One thread calls it. To other threads it is
/// like any write to shared memory: they must synchronize with this one before they use it.
__device__ inline void mbarrier_init(uint64_t *mbarrier, unsigned arrivals)
{
    asm volatile("mbarrier.init.shared::cta.b64 [%0], %1;\n"
                 "fence.proxy.async.shared::cta;" // Makes the initialization visible to TMA.
                 :
                 : "r"(shared_address(mbarrier)), "r"(arrivals)
                 : "memory");
}

/// Adds `bytes` to what the mbarrier expects, and counts as one arrival. It does not wait.
__device__ inline void mbarrier_arrive_expect_tx(uint64_t *mbarrier, unsigned bytes)
{
    asm volatile("mbarrier.arrive.expect_tx.shared::cta.b64 _, [%0], %1;"
                 :
                 : "r"(shared_address(mbarrier)), "r"(bytes)
                 : "memory");
}

/// Starts a copy from global to shared memory, which reports its bytes to the mbarrier as they
/// land. Both addresses and the size must be multiples of 16. Each calling thread starts a copy.
__device__ inline void bulk_copy_to_shared(void *to, const void *from, unsigned bytes,
                                           uint64_t *mbarrier)
{
    asm volatile(
#if __CUDACC_VER_MAJOR__ * 100 + __CUDACC_VER_MINOR__ >= 1208
        "cp.async.bulk.shared::cta.global.mbarrier::complete_tx::bytes [%0], [%1], %2, [%3];"
#else // the only form before CUDA 12.8; on sm_120 and sm_121 it compiles to a slow function call
        "cp.async.bulk.shared::cluster.global.mbarrier::complete_tx::bytes [%0], [%1], %2, [%3];"
#endif
        :
        : "r"(shared_address(to)), "l"(__cvta_generic_to_global(from)), "r"(bytes),
          "r"(shared_address(mbarrier))
        : "memory");
}

/// Waits until the mbarrier has completed. The copied bytes are then visible to the calling thread.
__device__ inline void mbarrier_wait(uint64_t *mbarrier)
{
    asm volatile("{ .reg .pred done;\n"
                 "poll: mbarrier.try_wait.parity.shared::cta.b64 done, [%0], 0;\n"
                 "@!done bra poll; }"
                 :
                 : "r"(shared_address(mbarrier))
                 : "memory");
}
