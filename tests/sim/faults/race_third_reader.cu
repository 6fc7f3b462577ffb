// Of eight blocks that read a word, the writer waits for seven
// fix: no barrier orders two blocks
#include "fault.cuh"

template <bool FAULTY>
__global__ void reuse(int *word, int *out, volatile int *done)
{
    if (blockIdx.x < 8) {
        out[blockIdx.x] = *word; // other access
        __threadfence();
        done[blockIdx.x] = 1;
        return;
    }
    for (int block = 0; block < 8; block++)
        while (!(FAULTY && block == 4) && !done[block]) {
        }
    __threadfence();
    *word = 1; // finding: race
}

template <bool FAULTY>
bool run()
{
    Buffer<int> word(1), out(8), done(8);
    reuse<FAULTY><<<9, 1>>>(word, out, done);
    return out.at(4) == 0;
}
