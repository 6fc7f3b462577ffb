// What a program gets from a driver that cannot compile its PTX.
#include "errors.h"

int main(void)
{
    CUDA_CHECK(cudaErrorUnsupportedPtxVersion);
    return 0;
}
