// A volatile total is changed under a lock with no fences
// fix: releases nothing
// with: COURSE_SIM_VOLATILE=plain
#include "fault.cuh"

template <bool FAULTY>
__global__ void add(int *lock, volatile int *total)
{
    while (atomicCAS(lock, 0, 1) != 0) {
    }
    if (!FAULTY)
        __threadfence();
    *total = *total + 1; // finding: race
    if (!FAULTY)
        __threadfence();
    atomicExch(lock, 0);
}

template <bool FAULTY>
bool run()
{
    Buffer<int> lock(1), total(1);
    add<FAULTY><<<2, 1>>>(lock, total);
    return total.at(0) == 2;
}
