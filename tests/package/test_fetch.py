"""FetchContent, from a git URL, builds the library and nothing else."""

import os
import shutil
from pathlib import Path

from consuming import assert_consumer_agrees_with, build_consumer

from support import COMPACT_SELECT, gives, needs, text_of
from teaching.manifest import ROOT


@needs("git")
def test_fetch_content(on_a_gpu_if_there_is_one):
    # A repository of the files as they are now, committed or not.
    origin = Path("origin").resolve()
    for folder in ("chapters", "common", "solutions"):
        shutil.copytree(ROOT / folder, origin / folder)
    shutil.copy(ROOT / "CMakeLists.txt", origin)
    for command in ("init -qb main", "add .", "-c user.name=a -c user.email=a@b commit -qm Test"):
        gives(0, "git", *command.split(), cwd=origin, GIT_CONFIG_GLOBAL=os.devnull)

    # The simulator reads PTX that is not compressed.
    build_consumer(f"-DURL=file://{origin}", "-DCMAKE_CUDA_FLAGS=-Xfatbin=-compress=false")
    assert_consumer_agrees_with(COMPACT_SELECT)
    objects = Path("built/_deps/compact-build").rglob("*.o")
    assert {"compact.dir" in each.parts for each in objects} == {True}
    build_type = os.environ.get("CMAKE_BUILD_TYPE", "")
    text_of("built/CMakeCache.txt").says(f"\nCMAKE_BUILD_TYPE:STRING={build_type}\n")
