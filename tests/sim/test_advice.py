"""Failed calls, refused launches and mistakes inside Thrust: whose line, and which fix."""

from support import course, gives, write

# Each case is a line, and a run takes the one that its argument names.
START = """#include <cstdlib>
#include <cstring>
#define CASE(name) if (strcmp(argv[1], name) == 0)
__device__ int word;
__global__ void __launch_bounds__(256) idle() {}
cudaError_t clear(void *bytes) { return cudaMemset(bytes, 0, 4); }
int main(int, char **argv)
{
    int *d, h[2] = {};
    cudaMalloc(&d, 8);
"""

SHARED = "cudaFuncAttributeMaxDynamicSharedMemorySize"

# The code, and part of its finding.
CALLS = {
    "cudaMemset(&d, 0, 4);": "fix: pass the pointer itself, with no &",
    "for (int i = 0; i < 2; i++) cudaFree(&d);": "cudaFree returns cudaErrorInvalidValue",
    "cudaMemcpy(h, d, 8, cudaMemcpyHostToDevice);": "fix: the destination comes first",
    "int *p; cudaMallocHost(&p, 8); cudaMemcpy(d, p, 8, cudaMemcpyDeviceToHost);": "the opposite",
    "cudaMemset(&word, 0, 4); abort();": "cudaGetSymbolAddress",
    "cudaMemcpyToSymbol(&word, h, 4);": "with no & and no quotes",
    "cudaMemset(h, 0, 4);": "ordinary host memory\n  schedule",
    "cudaMemset(&d, 0, 4); /* */ cudaDeviceSynchronize();": "a CUDA call returns",
    "cudaMalloc(&d, 3L << 30); return *d;": "--memory",
    "cudaMemcpy2D(d, 1, h, 4, 4, 2, cudaMemcpyDefault);": "give each pitch in bytes",
    "cudaMemset2D(d, 8, 0, 4, 2);": "of 12 bytes at buffer 1",
    "idle<<<0, 32>>>(); cudaDeviceSynchronize();": "round the number of blocks up",
    "idle<<<256, 3907>>>();": "the two are swapped",
    "idle<<<1, 2048>>>();": "more blocks of fewer threads",
    "idle<<<1, 512>>>();": "make __launch_bounds__ as large",
    "idle<<<1, 32, 65536>>>();": f"cudaFuncSetAttribute(idle, {SHARED}, 65536)",
    "idle<<<1, 32, 300000>>>();": "fix: use less",
}

CLEAN_CALLS = [
    "cudaMemset(d, 0, 4);",
    "if (cudaMemset(&d, 0, 4)) h[0]++;",
    "h[0] = // ;\n cudaMemset(&d, 0, 4);",
    "h[0] = (int)cudaMemset(&d, 0, 4);",
    "h[0] = clear(&d);",
    "cudaMemset(&d, 0, 4);\n h[0] = cudaGetLastError();",
    "cudaMemset(&d, 0, 4);\n h[0] = cudaPeekAtLastError();",
    "cudaMalloc(&d, 3L << 30); if (d) abort();",
    f"cudaFuncSetAttribute(idle, {SHARED}, 65536); idle<<<1, 32, 65536>>>();",
]

THRUST = """#include <thrust/copy.h>
#include <thrust/device_vector.h>
#include <thrust/execution_policy.h>
#include <thrust/remove.h>
struct Yes { __device__ bool operator()(int) const { return true; } };
struct Counts { int *calls; __device__ bool operator()(int) const { return ++*calls < 0; } };
"""

THRUST_CALLS = {
    "thrust::copy_if(thrust::device, d, d + 2, h, Yes{});": "host pointer",
    "thrust::copy_if(v.begin() + 1, v.end(), v.begin(), Yes{});": "race",
    "thrust::transform(v.begin() + 1, v.end(), v.begin(), thrust::negate<int>());": "race",
    "thrust::transform(d, d + 2, d, thrust::negate<int>());": "device pointer",
    "cudaMemset(&d, 0, 4);\n thrust::fill(v.begin(), v.end(), 1);": "failed call",
}


def build(start, cases, *flags):
    """Builds ./program, and gives the first line of each case."""
    lines = []
    for number, code in enumerate(cases):
        lines.append(start.count("\n") + 1)
        start += f'CASE("{number}") {{ {code} }}\n'
    course(0, "sim", "--arch", 90, *flags, "-o", "program", write("calls.cu", start + "}\n"))
    return lines


def test_a_failure_is_reported_unless_the_program_looks():
    lines = build(START, [*CALLS, *CLEAN_CALLS], "-O3")
    for number, words in enumerate(CALLS.values()):
        said = gives(3, "./program", number).says(f"calls.cu:{lines[number]}: ", words)
        assert said.count("schedule:") == 1
    for number in range(len(CALLS), len(lines)):
        gives(0, "./program", number)


def test_a_mistake_inside_thrust_has_the_line_of_the_call():
    start = THRUST + START + "thrust::device_vector<int> v(20000, 1);\n"
    counting = "thrust::remove_if(v.begin(), v.end(), Counts{v.data().get()});"
    lines = build(start, [*THRUST_CALLS, counting])
    for number, kind in enumerate(THRUST_CALLS.values()):
        gives(3, "./program", number).says(f"calls.cu:{lines[number]}: {kind}: ")
    gives(3, "./program", 0).says("inside the library, at ", "terminate called")
    gives(3, "./program", 1).says("output overlaps its input")
    gives(3, "./program", 3).says("pass thrust::device")
    gives(3, "./program", len(THRUST_CALLS)).says("calls.cu:6: race: ")
