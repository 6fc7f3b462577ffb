"""The CPack archive, unpacked in another place: its program, its CMake package and its headers."""

import ctypes
import re

import pytest
from consuming import TOOLS, assert_consumer_agrees_with, build_consumer

from select_cases import CASES, assert_as_numpy, make_file
from support import BUILD, cmake_variable, gives, text_of, write
from teaching.manifest import ROOT

PREDICATE = """#include <compact/compact.cuh>
#include <cuda_fp16.h>
#include "device/part.cuh"
#include "device/warp.cuh"
void example(void *d_scratch, cudaStream_t stream, float *d_in, uint64_t n, float *d_out,
             uint64_t capacity, uint64_t *d_count)
{
EXAMPLE
}
struct IsRising {
    __device__ bool operator()(__half2 x) { return x.x < x.y && warp_index() < WARP_SIZE; }
};
CompactStatus rising(CompactWorkspace work, const __half2 *items, uint64_t n, CompactOutput out)
{
    return compact_select_if(work, items, n, IsRising{}, out);
}
"""


@pytest.fixture(scope="module")
def prefix(tmp_path_factory):
    packed, prefix = map(tmp_path_factory.mktemp, ("packed", "a prefix"))
    cpack = cmake_variable("CMAKE_CPACK_COMMAND")
    gives(0, cpack, "--config", BUILD / "CPackConfig.cmake", "-B", packed, cwd=packed)
    gives(0, "tar", "-xzf", *packed.glob("libcompact-*.tar.gz"), "--strip-components=1", cwd=prefix)
    gives(1, "grep", "-rIlF", ROOT, prefix)  # nothing refers to the checkout
    return prefix


def test_its_program_runs_with_or_without_a_gpu(prefix, on_a_gpu_if_there_is_one):
    command = prefix / "bin/compact-select", make_file("float32.npy"), CASES["float32.npy"]
    assert_as_numpy(*command)
    places = assert_as_numpy(*command, COURSE_BACKEND="", CUDA_VISIBLE_DEVICES="")
    assert places == {"ran on the simulator"}


def test_a_project_finds_its_package(prefix, on_a_gpu_if_there_is_one):
    build_consumer(f"-DCMAKE_PREFIX_PATH={prefix}")
    assert_consumer_agrees_with(prefix / "bin/compact-select")


def test_the_shared_library_brings_its_cuda_runtime_and_keeps_it_to_itself(prefix):
    library = ctypes.CDLL(*prefix.glob("lib*/libcompact.so.0"))
    library.compact_status_message.restype = ctypes.c_char_p
    assert library.compact_status_message(1).endswith(b"is NULL")
    assert not hasattr(library, "cudaMalloc")


def test_compute_capability_8_gets_ptx_with_asynchronous_copies(prefix):
    (library,) = prefix.glob("lib*/libcompact.a")
    for text in (".target sm_80", "cp.async.cg"):
        gives(0, "grep", "-qaF", text, library)


def test_the_headers_example_compiles_as_cpp20_beside_the_courses_headers(prefix):
    introduction = text_of(prefix / "include/compact/compact.h").partition("\n#pragma")[0]
    example = "\n".join(re.findall(r"(?m)^///     (.*)", introduction))
    assert "compact_select(" in example
    source = write("predicate.cu", PREDICATE.replace("EXAMPLE", example))
    options = "-std=c++20", "-arch=compute_75", "-I", prefix / "include", "-I", ROOT / "common"
    gives(0, TOOLS["CUDACXX"], *options, "-ptx", source, NVCC_APPEND_FLAGS="")


def test_it_defines_no_macro_but_the_interfaces_own(prefix):
    headers = "compact.cuh", "compact.h", "detail"
    macros = gives(0, "grep", "-rhoE", r"^# *define +\w+", *headers, cwd=prefix / "include/compact")
    assert macros == "#define COMPACT_MAX_BYTES\n#define COMPACT_MAX_COLUMN_BYTES\n"
