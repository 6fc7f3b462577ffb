"""What was written by following the release's lessons and manual still works."""

import re
import subprocess
from array import array
from pathlib import Path

import pytest

from support import BUILD, cmake_variable, course, exercises, gives, text_of, write
from teaching.manifest import ROOT


@pytest.fixture
def released(files_of):
    return files_of("c5e7227")


@pytest.fixture
def names(released):
    """Each of its exercises' folder and file, by today's number."""
    numbers = {each.file.relative_to("chapters"): each.id for each in exercises().values()}
    starters = released.glob("tests/chapters/*/starters/*")
    found = [Path(file.parts[-3], file.name) for file in starters]
    assert len(found) == 40
    return {numbers[name]: name for name in found}


def judge(status, number, name, code):
    return course(status, "judge", number, write(Path(number, name), code), "--work=work")


def test_its_starters_read_as_not_started(released, names):
    for number, name in names.items():
        judge(1, number, name.name, text_of(released / "chapters" / name)).says("not started")


def test_its_solutions_pass(released, names):
    """Those whose code is still today's are judged by the chapters' own tests."""

    def code(file):
        return re.sub(r"//.*", "", text_of(file)).split()

    for number, name in names.items():
        if code(released / "solutions" / name) != code(ROOT / "solutions" / name):
            judge(0, number, name.name, text_of(released / "solutions" / name))


def test_its_include_paths_compile(released):
    """Those of the host's headers, and of the device headers that its chapters name."""
    chapters = "".join(map(text_of, released.glob("chapters/**/*.[cm][ud]")))
    headers = sorted(set(re.findall(r"(?<!cub/)device/\w+\.cuh", chapters)))
    assert len(headers) == 10
    headers += [path.name for path in released.glob("common/host/*.h") if "clangd" not in path.name]
    includes = "".join(f'#include "{header}"\n' for header in headers)
    judge(0, "9.4", "bulk.cu", text_of(released / "solutions/9-tuned/bulk.cu") + includes)


def test_its_labels_find_its_tests(names):
    write("CTestTestfile.cmake", f'subdirs("{BUILD}")')
    for chapter in {number[0] for number in names}:
        tests = [f"chapter{chapter}.{names[n].stem}.exercise" for n in names if n[0] == chapter]
        for label in {chapter, chapter.lower()}:
            gives(0, "ctest", "--show-only", "-L", f"chapter{label}", "-L", "exercise").says(*tests)


def test_its_commands_and_flags_are_still_there(released):
    usages = text_of(released / "common/course/help.txt").split("Usage: ./course ")[1:]
    assert len(usages) > 16
    for usage in usages:
        flags = re.findall(r"(?<![\w-])--?[a-z][a-z-]*", usage)
        course(0, usage.split()[0], "--help").says(*flags)


def test_a_program_on_its_header_runs_on_todays_library(released):
    toolkit = Path(cmake_variable("CMAKE_CUDA_COMPILER")).parents[1]
    headers = f"-I{released}/solutions/libcompact/include", f"-I{toolkit}/include"
    simulator = f"-Wl,--whole-archive,{BUILD}/common/sim/libcourse-sim.a,--no-whole-archive"
    libraries = BUILD / "solutions/libcompact/libcompact.a", simulator, "-lstdc++", "-lm"
    gives(0, "cc", released / "tests/package/consumer/heavy.c", "-o", "heavy", *headers, *libraries)
    values = array("f", (i * 37 % 101 for i in range(20000)))
    kept = subprocess.run("./heavy", input=bytes(values), capture_output=True, check=True)
    assert kept.stdout == bytes(array("f", (value for value in values if value > 60)))
