// Asks for something that the simulator lacks, as the argument says, for test_refusals.py.
#include "support.cuh"

__global__ void signal_event(bool wanted)
{
    if (wanted)
        asm volatile("pmevent 1;");
}

__global__ void allocate(void **pointer)
{
    *pointer = malloc(8);
}

int main(int argc, char **argv)
{
    const char *wanted = argc == 2 ? argv[1] : "";
    Buffer<void *> pointer(1);
    signal_event<<<1, 1>>>(strcmp(wanted, "instruction") == 0);
    if (strcmp(wanted, "function") == 0)
        allocate<<<1, 1>>>(pointer);
    if (strcmp(wanted, "call") == 0)
        CHECK(cudaDestroyTextureObject(0));
    finish_kernels();
}
