/// @file
/// A bulk copy that sets up its own mbarrier, for answers that already call it.
#pragma once

#include "bulk_copy.cuh"

/// @cond
#define bulk_load_arrived mbarrier_try_wait
#define bulk_load_wait mbarrier_wait
__device__ inline void bulk_load_start(void *to, const void *from, unsigned bytes,
                                       uint64_t *mbarrier)
{
    asm volatile("mbarrier.init.shared::cta.b64 [%3], 1;\n"
                 "fence.proxy.async.shared::cta;\n"
                 "mbarrier.arrive.expect_tx.shared::cta.b64 _, [%3], %2;\n" BULK_COPY_PTX
                 " [%0], [%1], %2, [%3];"
                 :
                 : "r"(shared_address(to)), "l"(__cvta_generic_to_global(from)), "r"(bytes),
                   "r"(shared_address(mbarrier))
                 : "memory");
}
/// @endcond
