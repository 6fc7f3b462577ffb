"""Building the project in consumer/, and holding its programs to what compact-select keeps."""

import shutil
from pathlib import Path

import numpy as np

from select_cases import make_file
from support import BUILD, TEST_DATA, cmake_variable, gives
from teaching.manifest import ROOT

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


def assert_consumer_agrees_with(compact_select):
    floats = Path(TEST_DATA, "real/cms_dimuon_mass.npy") if TEST_DATA else make_file("float32.npy")
    said = gives(0, compact_select, floats, "x>60", "-o", "kept.npy")
    on_gpu = [] if "ran on the simulator" in said else ["heavy", "heavy-shared"]
    np.load(floats).tofile("values")
    for program in ("heavy-sim", *on_gpu):
        gives(0, "sh", "-c", f"built/{program} <values >kept")
        assert Path("kept").read_bytes() == np.load("kept.npy").tobytes() != b""
