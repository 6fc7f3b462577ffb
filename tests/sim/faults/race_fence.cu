// A flag publishes data without a fence
// fix: releases nothing
#include "fault.cuh"

template <bool FAULTY>
__global__ void hand_over(int *data, volatile int *ready, int *out)
{
    if (blockIdx.x == 0) {
        *data = 42; // other access
        if (!FAULTY)
            __threadfence();
        *ready = 1;
        return;
    }
    while (!*ready) {
    }
    __threadfence();
    *out = *data; // finding: race
}

template <bool FAULTY>
bool run()
{
    Buffer<int> data(1), ready(1), out(1);
    hand_over<FAULTY><<<2, 1>>>(data, ready, out);
    return out.at(0) == 42;
}
