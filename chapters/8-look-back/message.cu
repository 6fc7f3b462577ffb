// A worked example: one block passes a message to another, with a release and an acquire.
// To run it: ./course run 8 --example message
#include "device/block.cuh"
#include "program/program.h"

#include <cuda/atomic>

enum { BLOCK_THREADS = 256, MESSAGE_ITEMS = 1000 };

using Flag = cuda::atomic_ref<unsigned, cuda::thread_scope_device>;

static __device__ void writer(const int32_t *in, unsigned n, int32_t *message, unsigned *ready)
{
    for (unsigned i = threadIdx.x; i < n; i += blockDim.x)
        message[i] = in[i];
    __syncthreads(); // every thread's stores come before thread 0's release
    if (threadIdx.x == 0)
        Flag(*ready).store(1, cuda::memory_order_release);
}

static __device__ void reader(int32_t *out, unsigned n, const int32_t *message, unsigned *ready)
{
    while (threadIdx.x == 0 && Flag(*ready).load(cuda::memory_order_acquire) == 0)
        continue;
    __syncthreads(); // every thread's loads come after thread 0's acquire
    for (unsigned i = threadIdx.x; i < n; i += blockDim.x)
        out[i] = message[i];
}

// What the two blocks coordinate through. Both start as 0.
struct Signals {
    unsigned tickets;
    unsigned ready;
};

// The block with the first ticket writes, so the reader waits for a block that has started.
static __global__ void message_kernel(const int32_t *in, unsigned n, int32_t *message, int32_t *out,
                                      Signals *signals)
{
    unsigned ticket = block_broadcast(threadIdx.x == 0 ? atomicAdd(&signals->tickets, 1) : 0);
    if (ticket == 0)
        writer(in, n, message, &signals->ready);
    else
        reader(out, n, message, &signals->ready);
}

int main(int, char **argv)
{
    ProgramSpec spec = {};
    spec.summary = "Message passing between two blocks.";
    spec.simulator_items = spec.gpu_items = MESSAGE_ITEMS;
    Program program = program_start(argv, &spec);

    unsigned n = program.n;
    Signals signals = {0, 0};
    Signals *d_signals = (Signals *)device_upload("signals", &signals, 1, sizeof signals);
    int32_t *d_in = (int32_t *)device_upload("in", program.items, n, sizeof *d_in);
    int32_t *d_message = (int32_t *)device_alloc("message", n, sizeof *d_message);
    int32_t *d_out = (int32_t *)device_alloc("out", n, sizeof *d_out);

    message_kernel<<<2, BLOCK_THREADS>>>(d_in, n, d_message, d_out, d_signals);
    CUDA_CHECK(cudaGetLastError());
    program_verify(&program, "the message", device_equals(d_out, program.items, n, sizeof *d_out));

    DEVICE_FREE(d_signals, d_in, d_message, d_out);
    return program_finish(&program);
}
