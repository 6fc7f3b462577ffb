import os
import re
import shutil
from pathlib import Path

import pytest

from support import course, gives, stand_in, text_of, write
from teaching.manifest import ROOT


def test_every_command_explains_itself_without_setting_anything_up():
    stand_in("bin/cmake", "exit 1")
    variables = {"COURSE_BUILD_DIR": "build", "PATH": f"{Path('bin').resolve()}:/usr/bin:/bin"}
    commands = re.findall(r"(?m)^  ([a-z-]+) +(.+)", course(0, "--help", **variables))
    assert len(commands) == text_of(ROOT / "common/course/help.txt").count("Usage: ")
    assert len(commands) == text_of(ROOT / "common/course/main.c").count('    {"')
    for name, summary in commands:
        said = course(0, name, "--help", **variables).says(summary).lacks("shellcheck")
        assert said.startswith(f"Usage: ./course {name}")
    assert [path.name for path in Path("build").iterdir()] == ["runner"]


def test_a_build_folder_with_files_of_the_users_is_refused():
    mine = write("mine/runner/2024", "my notes")
    os.utime(mine, (0, 0))
    course(1, "check", COURSE_BUILD_DIR="mine").says("holds files that are not the course's")
    assert [*Path("mine").rglob("*")] == [mine.parent, mine]


@pytest.mark.parametrize(
    ("status", "arguments", "message"),
    [
        (0, "select in.npy -h", "Usage: ./course select"),
        (2, "frobnicate", "no command 'frobnicate'"),
        (2, "select in.npy", "Usage: ./course select"),
        (2, "sim --seed many a.cu", "--seed takes a whole number"),
        (2, "sim --fast a.cu", "unknown option '--fast'"),
        (2, "sim -o a.cu a.cu", "-o takes a name"),
        (1, "sim absent.cu", "absent.cu: no such file"),
        (2, "watch 1 2", "Usage: ./course watch"),
    ],
)
def test_wrong_arguments_get_the_usage(status, arguments, message):
    course(status, *arguments.split()).says(message)


@pytest.mark.parametrize("character", "',[#;$")
def test_a_character_that_the_build_cannot_take_is_named_at_once(character):
    folder = Path(f"my{character}course").resolve()
    shutil.copytree(ROOT / "common/cmake", folder / "common/cmake")
    for file in ("course", "CMakeLists.txt"):
        shutil.copy(ROOT / file, folder)
    gives(1, folder / "course", "check").says(f"with {character} in its path")
    gives(1, "cmake", "-B", "build", cwd=folder).says(f"with {character} in its path")


def test_a_check_links_for_a_gpu_even_where_there_is_none():
    no_gpu = {"COURSE_BACKEND": "gpu", "CUDA_VISIBLE_DEVICES": ""}
    course(1, "check", "1.1", "--solution", "--n", "1", **no_gpu).says("no GPU can be used")
