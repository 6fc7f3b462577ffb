"""Set-up, in a copy where it can do no harm, with a stand-in for pip that needs no network."""

import os
import shutil
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path

from support import bare_path, course, gives_apart, stand_in, text_of, write
from teaching.manifest import ROOT

PIP = """case "$*" in *" install "*) ;; *) exit 0 ;; esac
while [ "$1" != --target ]; do shift; done
echo "$3" >>installs
[ ! -e "$2" ] && cp -R packages "$2" && [ ! -e network-is-down ]"""


def test_set_up(monkeypatch):
    for name in ("COURSE_BUILD_DIR", "CMAKE_GENERATOR", "CTEST_NO_TESTS_ACTION"):
        monkeypatch.delenv(name, raising=False)
    shutil.copytree(ROOT / "common", "checkout/common")
    shutil.copy(ROOT / "course", "checkout")
    path = bare_path()

    def shell(status, script="true"):
        command = "checkout/course", "shell", "-c", script
        return gives_apart(status, *command, PATH=path, SHELL=path / "sh")

    shell(1)[1].says("sudo apt install g++")
    course(0, "--help", COURSE_BUILD_DIR="checkout/build")  # which compiles the runner
    assert shell(1)[1].says("sudo apt install python3-pip").count("\n") == 1

    stand_in("packages/nvidia/cu13/bin/nvcc", "echo release 13.0, V13.0.88")
    stand_in("packages/cmake/data/bin/cmake", "echo cmake version 4.1.2")
    stand_in("packages/bin/ninja", "echo 1.13.0")
    Path("packages/nvidia/cu13/lib").mkdir()
    stand_in("bin/python3", PIP)

    # An install that stops half-way is done again.
    write("network-is-down", "")
    shell(1)[1].says("MB to download", "could not install nvcc")
    os.remove("network-is-down")
    os.remove("installs")

    # Two commands at once install each missing tool once. A usable tool on PATH is kept.
    stand_in("bin/cmake", "echo cmake version 3.22.1")
    stand_in("bin/ninja", "echo 1.11.1")
    with ThreadPoolExecutor(2) as pool:
        (_, first), (_, second) = pool.map(shell, (0, 0))
    assert "the cmake on PATH is too old" in first + second
    assert text_of("installs") == "nvidia-cuda-nvcc==13.0.88\ncmake==4.1.2\n"

    # A new C library makes that nvcc too old, even on PATH.
    stand_in("bin/ldd", "echo 'ldd (GNU libc) 2.42'")
    stand_in("bin/nvcc", "echo release 13.0, V13.0.88")
    shell(0)
    text_of("installs").says("nvidia-cuda-nvcc==13.5")

    # After that it needs no pip, and says nothing.
    for name in ("ldd", "nvcc", "python3"):
        os.remove(path / name)
    versions = shell(0, "nvcc --version; cmake --version; ninja --version")
    assert versions == ["release 13.0, V13.0.88\ncmake version 4.1.2\n1.11.1\n", ""]
    assert shell(0, "echo $CMAKE_GENERATOR $CTEST_NO_TESTS_ACTION")[0] == "Ninja error\n"
