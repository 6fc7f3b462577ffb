"""./course sim and ./course select, from another folder: their arguments, streams and statuses."""

import pytest

from support import gives_apart, save_npy, write
from teaching.manifest import ROOT

COURSE = ROOT / "course"

LAST_LANE = r"""#include <stdio.h>
#include <stdlib.h>

template <typename F> __global__ void fill(int *out, F f) { out[threadIdx.x] = f(threadIdx.x); }

int main(int argc, char **argv)
{
    int *d_out, last = 0;
    cudaMalloc(&d_out, 32 * sizeof(int));
    fill<<<1, atoi(argv[1])>>>(d_out, [] __device__(int i) { return __CUDA_ARCH_LIST__ + i; });
    cudaMemcpy(&last, d_out + 31, sizeof last, cudaMemcpyDeviceToHost);
    printf("%d %s\n", last, argv[2]);
    return argc == 3 ? 0 : 7;
}
"""

HOPPER = r"""#include <stdio.h>
__global__ void sum() { printf("%u\n", __reduce_add_sync(1, 42u)); }
int main() { sum<<<1, 1>>>(); return cudaDeviceSynchronize(); }
"""


def sim(status, *arguments):
    return gives_apart(status, COURSE, "sim", *arguments)


def test_sim_passes_on_the_arguments_and_the_status():
    source = write("last lane.cu", LAST_LANE)
    out, err = sim(0, "--counts", source, 32, "--help")
    assert out == "931 --help\n"
    err.says("fill")
    assert sim(7, "--arch", 75, source, 32, "two words", "extra")[0] == "781 two words\n"
    sim(0, "-o", "kept", source)
    gives_apart(3, "./kept", 33, "overflows")[1].says("last lane.cu:4")


def test_sim_takes_a_newer_architecture_unless_one_is_named():
    assert sim(0, write("hopper.cu", HOPPER))[0] == "42\n"
    out, err = sim(1, "--arch", 75, "hopper.cu")
    assert out == ""
    err.says("hopper.cu(2): error")


@pytest.mark.usefixtures("on_a_gpu_if_there_is_one")
def test_select():
    file = save_npy(b"AZ", path="in put.npy")
    select = COURSE, "select", file
    gives_apart(0, *select, "x > 70", "-o", file)[0].says("kept 1 of 2")
    assert file.read_bytes().endswith(b"\nZ")
    gives_apart(1, *select, "x", "-o", file)[1].says("quote the expression")
    onto_a_full_disk = "sh", "-c", '"$0" "$@" >/dev/full'
    gives_apart(1, *onto_a_full_disk, *select, "x > 70")[1].says("cannot print the count")
