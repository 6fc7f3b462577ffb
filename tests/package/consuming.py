"""Building the project in consumer/, and holding its programs to what compact-select keeps."""

import shutil
from pathlib import Path

from support import BUILD, TEST_DATA, cmake_variable, gives, write
from teaching.manifest import ROOT

FLOATS = BUILD / "tests/select/float32.npy"
if TEST_DATA:
    FLOATS = Path(TEST_DATA, "real/cms_dimuon_mass.npy")

TOOLS = {
    "CUDACXX": cmake_variable("CMAKE_CUDA_COMPILER"),
    "CUDAToolkit_ROOT": Path(cmake_variable("CMAKE_CUDA_COMPILER")).resolve().parents[1],
    "CMAKE_GENERATOR": cmake_variable("CMAKE_GENERATOR"),
}


def build_consumer(*options):
    shutil.copytree(ROOT / "tests/package/consumer", "consumer")
    cmake, simulator = cmake_variable("CMAKE_COMMAND"), BUILD / "common/sim/libcourse-sim.a"
    gives(0, cmake, "-S", "consumer", "-B", "built", f"-DSIMULATOR={simulator}", *options, **TOOLS)
    gives(0, cmake, "--build", "built", **TOOLS)


def elements_of(file):
    """What follows an .npy file's header, which ends at its first line feed."""
    return Path(file).read_bytes().partition(b"\n")[2]


def assert_consumer_agrees_with(compact_select):
    said = gives(0, compact_select, FLOATS, "x>60", "-o", "kept.npy")
    on_gpu = [] if "ran on the simulator" in said else ["heavy", "heavy-shared"]
    write("values", elements_of(FLOATS))
    for program in ("heavy-sim", *on_gpu):
        gives(0, "sh", "-c", f"built/{program} <values >kept")
        assert Path("kept").read_bytes() == elements_of("kept.npy") != b""
