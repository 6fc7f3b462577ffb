"""From a git URL, FetchContent builds the library and nothing else, and pip the package."""

import os
import re
import shutil
import sys
from pathlib import Path

import pytest
from consuming import TOOLS, assert_consumer_agrees_with, build_consumer

from support import COMPACT_SELECT, gives, needs, slow, text_of
from teaching.manifest import ROOT

# It is all that the package asks of CuPy before its first call of CUDA.
WITHOUT_A_GPU = """import sys, unittest.mock, libcompact
cupy = sys.modules["cupy"] = unittest.mock.MagicMock(ndarray=unittest.mock.MagicMock, dtype=str)
cupy.cuda.get_current_stream().ptr = 0
x = cupy.ndarray(dtype="int8", shape=(1,), itemsize=1)
x.data.ptr = 0
libcompact.nonzero(x)"""


@pytest.fixture
def origin():
    """A repository of the files as they are now, committed or not."""
    origin = Path("origin").resolve()
    for folder in ("chapters", "common", "solutions"):
        shutil.copytree(ROOT / folder, origin / folder)
    shutil.copy(ROOT / "CMakeLists.txt", origin)
    for command in ("init -qb main", "add .", "-c user.name=a -c user.email=a@b commit -qm Test"):
        gives(0, "git", *command.split(), cwd=origin, GIT_CONFIG_GLOBAL=os.devnull)
    return origin


@needs("git")
def test_fetch_content(origin, on_a_gpu_if_there_is_one):
    # The simulator reads PTX that is not compressed.
    build_consumer(f"-DURL=file://{origin}", "-DCMAKE_CUDA_FLAGS=-Xfatbin=-compress=false")
    assert_consumer_agrees_with(COMPACT_SELECT)
    objects = Path("built/_deps/compact-build").rglob("*.o")
    assert {"compact.dir" in each.parts for each in objects} == {True}
    build_type = os.environ.get("CMAKE_BUILD_TYPE", "")
    text_of("built/CMakeCache.txt").says(f"\nCMAKE_BUILD_TYPE:STRING={build_type}\n")


@slow
@needs("git", "python3-config")
def test_pip_installs_a_typed_package_that_needs_no_framework(origin):
    url = f"git+{origin.as_uri()}#subdirectory=solutions/libcompact"
    gives(0, sys.executable, "-m", "pip", "wheel", "--no-cache-dir", url, CUDACXX=TOOLS["CUDACXX"])
    (wheel,) = Path().glob("*.whl")
    assert "-cp39-abi3-" in wheel.name
    gives(0, sys.executable, "-m", "pip", "install", "--no-index", "--target=site", wheel)
    assert Path("site/libcompact/py.typed").exists()
    command = sys.executable, "-S", "-c", WITHOUT_A_GPU
    said = gives(1, *command, PYTHONPATH="site", CUDA_VISIBLE_DEVICES="")
    assert re.search("RuntimeError: (no CUDA-capable device|CUDA driver version)", said)
