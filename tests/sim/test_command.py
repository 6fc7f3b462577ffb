"""./course sim on other people's programs."""

from support import course, gives, write

MAIN = """
#include <cstdio>
#include "scale.h"
int scaled(int value);
extern "C" int offset(void);
int main(int, char **argv) { printf("%d %s\\n", scaled(FACTOR) + offset() + BASE, argv[1]); }
"""

KERNELS = """
#include "scale.h"
__device__ int word;
__global__ void scale() { word *= SCALE; }
int scaled(int value)
{
    cudaMemcpyToSymbol(word, &value, sizeof value);
    scale<<<1, 1>>>();
    cudaMemcpyFromSymbol(&value, word, sizeof value);
    return value;
}
"""

# The legacy default stream waits for `other`. A thread's own default stream does not.
STREAMS = """
#include <cstdio>
__global__ void add(volatile int *word) { *word += 1; }
int main(int argc, char **argv)
{
    int *word, major;
    cudaStream_t other;
    cudaStreamCreate(&other);
    cudaMalloc(&word, 4);
    cudaMemsetAsync(word, 0, 4, other);
    add<<<2, 1>>>(word);
    cudaDeviceGetAttribute(&major, cudaDevAttrComputeCapabilityMajor, 0);
    printf("capability %d, last argument %s\\n", major, argv[argc - 1]);
    return cudaDeviceSynchronize();
}
"""

HALF_SET = """
struct Padded { char tag; double value; };
__global__ void fill(Padded *out) { out[threadIdx.x].tag = 1; out[threadIdx.x].value = 2; }
__global__ void number(int *out) { extern __shared__ int slots[]; *out = slots[*out]; }
int main(int argc, char **)
{
    Padded *out, items[8];
    cudaMalloc(&out, sizeof items);
    fill<<<1, 4>>>(out);
    cudaMemcpy(items, out, sizeof items / 2, cudaMemcpyDeviceToHost);
    for (int again = 0; again < 2; again++)
        cudaMemcpy(items, out, sizeof items, cudaMemcpyDeviceToHost);
    if (argc > 1)
        number<<<1, 1>>>((int *)&out->value);
}
"""


def test_unset_memory_gets_one_note_and_unsized_shared_memory_a_fix():
    write("half.cu", HALF_SET)
    course(0, "sim", "-o", "half", "half.cu")
    said = gives(0, "./half")
    said.says("half.cu:12: note: bytes 64 to 127 of buffer 1").lacks("half.cu:10")
    assert said.count("note:") == 1
    gives(3, "./half", "unsized").says("pass its size as the third argument")


def test_several_files_are_built_with_the_folders_and_macros_given():
    write("my headers/scale.h", "#define SCALE 10\n")
    write("main.cu", MAIN)
    write("kernels.cu", KERNELS)
    write("offset.c", "int offset(void) { return FACTOR; }\n")
    flags = ("-I", "my headers", "-DFACTOR=4", "-D", "BASE=100")
    course(0, "sim", *flags, "main.cu", "kernels.cu", "offset.c", "word").says("144 word")
    course(1, "sim", *flags, "main.cu", "absent.cu").says("absent.cu: no such file")
    course(2, "sim", "-o", "offset.c", "main.cu").says("-o takes a name")
    course(2, "sim", "-I").says("-I takes a value")


def test_a_whole_program_still_takes_a_source_file_as_its_argument():
    write("streams.cu", STREAMS)
    said = course(3, "sim", "--plain-volatile", "streams.cu", "streams.cu", COURSE_SIM_PROGRESS=0)
    said.says("capability 9, last argument streams.cu", "launch 1, add: 0 of 2 blocks done")
    said.says("race: between two blocks").lacks("two streams")


def test_a_thread_s_default_stream_waits_for_no_other():
    write("streams.cu", STREAMS)
    course(0, "sim", "--default-stream", "per-thread", "-o", "program", "streams.cu")
    gives(3, "./program").says("streams.cu:3: race: between two streams").lacks("blocks done")


ECHO = """
#include <cstdio>
__global__ void show() { printf("code %d\\n", __CUDA_ARCH_LIST__); }
int main(int argc, char **argv)
{
    cudaDeviceProp device;
    cudaGetDeviceProperties(&device, 0);
    printf("device %d.%d, C++ %ld, %d arguments\\n", device.major, device.minor,
           __cplusplus, argc - 1);
    show<<<1, 1>>>();
}
"""


def test_the_flags_of_an_nvcc_line_stand_before_or_after_the_file():
    write("echo.cu", ECHO)
    said = course(0, "sim", "echo.cu", "-o", "out", "-g")
    said.says("device 9.0, C++ 201703, 3 arguments", "code 900")
    flags = ("-std=c++20", "-arch", "sm_70", "-G", "-Xcompiler", "-Wall", "-lcudart")
    said = course(0, "sim", "-O3", "--extended-lambda", "echo.cu", *flags, "--", "-O3")
    said.says("device 7.5, C++ 202002, 1 arguments", "code 750").lacks("warning")
    said = course(0, "sim", "-gencode", "arch=compute_86,code=sm_86", "echo.cu", "-lineinfo", 5)
    said.says("compute_86 is simulated as compute_90", "1 arguments", "code 900")
    course(0, "sim", "--for", "T4", "echo.cu").says("device 7.5", "code 750")
    course(2, "sim", "-arch=hopper", "echo.cu").says("-arch takes an architecture")
