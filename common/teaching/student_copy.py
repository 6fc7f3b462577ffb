"""Choosing a student copy's files: those that the course names, so that stray ones stay out."""

import hashlib
import os
import re
import subprocess
from collections.abc import Iterable
from functools import cache
from pathlib import Path

from teaching.manifest import ORIGINALS, ROOT, Chapter, Course

BASE_FILES = """
    CMakeLists.txt CMakePresets.json CTestCustom.cmake CTestTestfile.cmake course LICENSE
    common/CMakeLists.txt common/course/*.txt common/course/player/* .clangd .gitattributes
    common/course/on_first_use/* common/sim/time/* docs/changelog.md
    .gitignore .vscode/settings.json .devcontainer/* docs/colab.ipynb docs/cluster.md docs/cluster/*
    docs/results/*.csv docs/primer.md docs/glossary.md docs/setup.md docs/simulator.md docs/trace.md
    docs/checks.md docs/profile.md docs/estimate.md docs/reading.md docs/libcompact.md
    docs/python.md tests/sim/faults/race_lanes.cu tests/sim/faults/fault.cuh tests/sim/support.cuh
    docs/doxygen/* docs/tools/requirements.txt docs/tools/__init__.py docs/tools/docs.py
    docs/tools/pages.py docs/tools/search.py docs/tools/site.py docs/tools/student_site.py
    docs/tools/players.py common/teaching/__init__.py common/teaching/cli.py
    common/teaching/manifest.py
"""
BASE_FOLDERS = "common/cmake common/course common/host common/npy common/sim tests/harness"
CODE = ("CMakeLists.txt", ".c", ".h", ".in", ".cmake", ".sh", ".py")
LIBRARY, COPIED_LIBRARY = "solutions/libcompact", "common/libcompact"
LIBRARY_FILES = "CMakeLists.txt pyproject.toml package/* src/**/* include/**/* python/**/*"
LIBRARY_INTERFACE = "include/**/*.h python/**/*"  # none of which selects anything
REFERENCE = r'(?m)(?:^#include "|\]\()([^")#]+)'  # an include, or a link


def read(path: Path) -> bytes:
    return (ROOT / path).read_bytes()


def place_in_copy(path: Path) -> Path:
    """A copy has no solutions/, so libcompact moves."""
    if path.is_absolute():  # a starter, which a read-only course keeps in its build folder
        return ORIGINALS.joinpath(*path.parts[-3:])
    return COPIED_LIBRARY / path.relative_to(LIBRARY) if path.is_relative_to(LIBRARY) else path


@cache
def ask_git(question: str) -> set[Path]:
    """Nothing if the course came without its history, as in a zip file."""
    command = f"git --git-dir=.git {question} -z"
    answer = subprocess.run(command, shell=True, cwd=ROOT, capture_output=True, check=False)
    return {Path(os.fsdecode(name)) for name in answer.stdout.split(b"\0") if name}


def matching(pattern: str) -> set[Path]:
    """A wildcard matches only what git tracks, where there is a history."""
    paths = {path.relative_to(ROOT) for path in ROOT.glob(pattern) if path.is_file()}
    tracked = ask_git("ls-files")
    return paths & tracked if tracked and "*" in pattern else paths


def code_in(folder: str) -> set[Path]:
    """All of it, tracked or not, since the build takes all of it."""
    paths = (ROOT / folder).rglob("[!.]*")
    return {path.relative_to(ROOT) for path in paths if path.name.endswith(CODE)}


@cache
def base_files() -> set[Path]:
    """Everything that is not a chapter's."""
    return set().union(*map(matching, BASE_FILES.split()), *map(code_in, BASE_FOLDERS.split()))


def digest(contents: Iterable[bytes]) -> str:
    return hashlib.sha256(b"\0".join(contents)).hexdigest()[:12]


@cache
def version() -> str:
    """It changes with any of the code that a chapter builds on."""
    return digest(read(path) for path in sorted(base_files()) if path.name.endswith(CODE))


@cache
def chapter_files(course: Course, chapter: Chapter, library: str = LIBRARY_FILES) -> set[Path]:
    """What a chapter declares, and what that includes or links to, directly or not.

    The hints are left out, and so are the exercise files: the instructor may have solved those.
    """
    checks = "tests" / chapter.folder
    private = {path for each in chapter.exercises for path in (each.file, each.hints)}
    names = ["CMakeLists.txt", "README.md", *course.facts[f"{chapter.id}.sources"]]
    files = [chapter.folder / name for name in names]
    files += [path for each in chapter.exercises for path in (each.starter, each.check)]
    if f"{chapter.id}.library" in course.facts:
        files += [path for name in library.split() for path in matching(f"{LIBRARY}/{name}")]
    for file in files:  # it grows meanwhile
        places = [chapter.folder, checks] + (
            [] if file.suffix == ".md" else [Path("common/device")]
        )
        for name in re.findall(REFERENCE, read(file).decode(errors="replace")):
            for folder in (file.parent, chapter.folder, "common"):
                path = Path(os.path.normpath(Path(folder, name)))
                is_wanted = any(map(path.is_relative_to, places)) and os.path.isfile(ROOT / path)
                if is_wanted and path not in private and path not in files:
                    files.append(path)
    return set(files)


def warn_of_changes(course: Course, files: Iterable[Path]) -> None:
    """An edit may be meant for the class or be an answer, and only its author knows which."""
    files = set(files) - {exercise.original for exercise in course.exercises}
    originals = {file: Path(course.fact("originals"), file) for file in files if file.suffix}
    changed = {f for f, old in originals.items() if old.exists() and read(old) != read(f)}
    if tracked := ask_git("ls-files"):
        changed |= (files - tracked) | (files & ask_git("diff --name-only HEAD"))
    for file in sorted(changed):
        print(f"warning: it has your own version of {file}; check that this holds no answer")
