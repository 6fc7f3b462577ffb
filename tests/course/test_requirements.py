"""What plain CMake says of an unusable toolchain, and which GPUs it builds for."""

import shutil

import pytest

from support import bare_path, cmake_variable, gives_apart, stand_in, write
from teaching.manifest import ROOT

CMAKE = cmake_variable("CMAKE_COMMAND")

# The toolchain file as a script, which ends where it would enable CUDA.
SCRIPT = """cmake_minimum_required(VERSION 3.25)
macro(enable_language)
    message(FATAL_ERROR " builds for ${CMAKE_CUDA_ARCHITECTURES}.")
endmacro()
include("${ROOT}/common/cmake/requirements.cmake")
include("${ROOT}/common/cmake/toolchain.cmake")
"""


@pytest.fixture(autouse=True)
def without_a_toolchain(monkeypatch):
    monkeypatch.setenv("PATH", str(bare_path()))
    monkeypatch.delenv("CUDACXX", raising=False)
    monkeypatch.delenv("CUDAARCHS", raising=False)


def configure(*options):
    return gives_apart(1, CMAKE, f"-DROOT={ROOT}", *options, "-P", write("script", SCRIPT))[1]


def stand_in_nvcc(version, error=""):
    script = f"""case $1 in
        --version) echo 'Cuda compilation tools, release {version}, V{version}.1' ;;
        --list-gpu-code) printf 'sm_75\\nsm_86\\nsm_90\\n' ;;
        *) {f"echo '{error}' && exit 1" if error else ""} ;;
        esac"""
    stand_in("bin/nvcc", script)


def test_a_build_among_the_sources_is_refused():
    shutil.copytree(ROOT / "common/cmake", "common/cmake")
    shutil.copy(ROOT / "CMakeLists.txt", ".")
    gives_apart(1, CMAKE, "-S", ".", "-B", ".")[1].says("needs a folder of its own")


def test_an_unusable_nvcc():
    configure().says("nvcc was not found: put CUDA's bin folder on PATH, or run ./course shell")
    stand_in_nvcc("12.0")
    configure().says("is CUDA 12.0, and 12.4 or newer is needed")
    stand_in_nvcc(
        "12.4",
        "host_config.h:143:2: error: #error -- unsupported GNU version! "
        "gcc versions later than 13 are not supported! The nvcc flag...",
    )
    configure().says("later than 13 are not supported): install one that it takes")
    stand_in_nvcc("13.0", "mathcalls.h(206): error: exception specification is incompatible")
    configure().says("is too old for this system")


def test_the_architectures_are_those_named_or_those_of_the_usable_gpus():
    def with_gpus(*report):
        stand_in("bin/nvidia-smi", "\n".join(f"echo '{line}'" for line in report))
        return configure()

    only_ptx = "builds for 75-virtual."
    stand_in_nvcc("13.0")
    configure().says(only_ptx)
    configure("-DCMAKE_CUDA_ARCHITECTURES=86").says("builds for 75-virtual;86.")
    configure("-DCMAKE_CUDA_ARCHITECTURES=native").says("takes numbers here")
    with_gpus("NVIDIA-SMI has failed").says(only_ptx)
    three = with_gpus("9.0, 580.95.05", "8.6, 580.95.05", "9.0, 580.95.05")
    three.says("builds for 75-virtual;90-real;86-real.")
    with_gpus("15.0, 700.1").says(only_ptx)
    with_gpus("6.1, 580.95.05").says("compute capability 6.1 is below the 7.5 needed", only_ptx)
    with_gpus("8.6, 535.183.01").says("CUDA 13.0 needs driver 580 or newer, not 535")
