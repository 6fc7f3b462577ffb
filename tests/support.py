"""Running the course's commands, here or in a copy, and saying what they must have printed."""

import io
import os
import re
import shutil
import subprocess
import zipfile
from functools import cache
from pathlib import Path

import pytest

from teaching.manifest import ROOT, Course

BUILD = Path(os.environ["COURSE_BUILD_DIR"])
COMPACT_SELECT = BUILD / "solutions/libcompact/select/compact-select"
# A folder of other people's .npy files, which adds tests. The repo does not hold them.
TEST_DATA = os.environ.get("COURSE_TEST_DATA")

# pytest.ini says what these mean.
slow = pytest.mark.slow
needs = pytest.mark.needs


class Output(str):
    def says(self, *texts):
        for text in texts:
            assert text in self
        return self

    def lacks(self, *texts):
        for text in texts:
            assert text not in self
        return self


def _run(status, command, errors, cwd=None, **variables):
    result = subprocess.run(
        [str(word) for word in command],
        stdin=subprocess.DEVNULL,
        stdout=subprocess.PIPE,
        stderr=errors,
        cwd=cwd,
        env=os.environ | {name: str(value) for name, value in variables.items()},
        check=False,
    )
    streams = [(each or b"").decode(errors="replace") for each in (result.stdout, result.stderr)]
    print("$", *command, "\n" + "".join(streams))
    assert result.returncode == status
    return [Output(each) for each in streams]


def gives(status, *command, cwd=None, **variables):
    """Both streams of a command, which must end with `status`."""
    return _run(status, command, subprocess.STDOUT, cwd, **variables)[0]


def gives_apart(status, *command, **variables):
    """Likewise, as standard output and standard error."""
    return _run(status, command, subprocess.PIPE, **variables)


def course(status, *arguments, **variables):
    return gives(status, ROOT / "course", *arguments, **variables)


def git(folder, *arguments):
    return gives(0, "git", "-C", folder, "-c", "user.name=a", "-c", "user.email=a@b", *arguments)


def commit(folder):
    git(folder, "add", "--all")
    git(folder, "commit", "--allow-empty", "-qm", "more")


def docs_tool(status, module, *arguments):
    setup = ROOT / "common/course/setup.sh"
    return gives(status, "sh", setup, "python", ROOT / "docs/tools", f"tools.{module}", *arguments)


def cmake_variable(name):
    return re.search(rf"(?m)^{name}:\w+=(.*)", text_of(BUILD / "CMakeCache.txt"))[1]


@cache
def exercises():
    return {exercise.id: exercise for exercise in Course().exercises}


def solution(number):
    return (ROOT / exercises()[number].solution).read_text()


def text_of(path):
    return Output(Path(path).read_text())


def write(path, content):
    path = Path(path)
    path.parent.mkdir(parents=True, exist_ok=True)
    path.write_bytes(content if isinstance(content, bytes) else content.encode())
    return path


def zipped(files, method=zipfile.ZIP_DEFLATED):
    content = io.BytesIO()
    with zipfile.ZipFile(content, "w", method) as archive:
        for name, text in files.items():
            archive.writestr(name, text)
    return content.getvalue()


def save_npy(data, dtype="|u1", shape=None, fortran=False, path="in.npy"):
    shape = shape or (len(data) // int(dtype[2:]),)
    header = f"{ {'descr': dtype, 'fortran_order': fortran, 'shape': shape} }\n".encode()
    return write(path, b"\x93NUMPY\1\0" + len(header).to_bytes(2, "little") + header + data)


def stand_in(path, script):
    write(path, f"#!/bin/sh\n{script}\n").chmod(0o755)


def bare_path():
    """A PATH of one new folder, bin, with small utilities but no compiler, Python or build tool."""
    Path("bin").mkdir()
    names = "sh basename cat chmod cksum cp dirname flock grep ln mkdir mv readlink rm sed uname"
    for name in names.split():
        Path("bin", name).symlink_to(shutil.which(name))
    return Path("bin").resolve()


class Copy:
    """A learner's own copy of the course, which has its own build."""

    def __init__(self, root):
        self.root = Path(root).resolve()
        self.variables = {"COURSE_BUILD_DIR": self.root / "build"}
        if (ROOT / ".tools").exists() and not (self / ".tools").exists():
            (self / ".tools").symlink_to(ROOT / ".tools")

    @classmethod
    def of_the_repo(cls, root):
        made = shutil.ignore_patterns(
            "build", "build-*", ".git", ".tools", "Testing", "compile_commands.json", "*.saved-*"
        )
        shutil.copytree(ROOT, root, ignore=made, dirs_exist_ok=True)
        for exercise in exercises().values():
            shutil.copy(ROOT / exercise.starter, root / exercise.file)
        return cls(root)

    def __truediv__(self, path):
        return self.root / path

    def answer(self, number, content):
        return write(self / exercises()[number].file, content)

    def course(self, status, *arguments, **variables):
        return gives(status, "./course", *arguments, cwd=self.root, **self.variables, **variables)

    def ctest(self, status, *arguments):
        return gives(status, "ctest", *arguments, cwd=self.root)

    def start(self, *command):
        pipes = {"stdin": subprocess.PIPE, "stdout": subprocess.PIPE, "stderr": subprocess.STDOUT}
        variables = os.environ | self.variables
        return subprocess.Popen(command, cwd=self.root, env=variables, text=True, **pipes)
