"""Choosing a student copy's files. They are chosen by name, so whatever is new stays out."""

import re
import shutil
from collections.abc import Iterable
from pathlib import Path

from teaching.manifest import ROOT, Chapter

BASE_FILES = """
    CMakeLists.txt CMakePresets.json CTestCustom.cmake CTestTestfile.cmake course LICENSE
    common/CMakeLists.txt .clangd .gitattributes .gitignore .vscode/settings.json
    docs/results/*.csv docs/primer.md docs/glossary.md docs/setup.md docs/simulator.md docs/trace.md
    docs/profile.md
    tests/sim/faults/race_lanes.cu tests/sim/faults/fault.cuh tests/sim/support.cuh
"""
BASE_FOLDERS = "common/cmake common/course common/host common/npy common/sim tests/harness"
CODE = (".c", ".h", ".cu", ".cuh")
SOURCES = (*CODE, ".def", ".inc", ".in", ".cmake", ".sh", ".py", ".txt", ".md", ".svg")


def sources_in(folder: str | Path) -> list[Path]:
    """A folder's sources and pages, from the root. It leaves out stray backups."""
    paths = sorted((ROOT / folder).rglob("[!.]*"))
    return [path.relative_to(ROOT) for path in paths if path.suffix in SOURCES and path.is_file()]


def write(path: Path, text: str) -> None:
    path.parent.mkdir(parents=True, exist_ok=True)
    path.write_text(text)


def copy_files(paths: Iterable[Path], copy: Path) -> None:
    for path in paths:
        (copy / path).parent.mkdir(parents=True, exist_ok=True)
        shutil.copy(ROOT / path, copy / path)


def base_files() -> list[Path]:
    """Everything that is not a chapter's."""
    named = [path.relative_to(ROOT) for name in BASE_FILES.split() for path in ROOT.glob(name)]
    return named + [path for folder in BASE_FOLDERS.split() for path in sources_in(folder)]


def chapter_files(chapter: Chapter) -> list[Path]:
    """A chapter, its checks and the device headers that these include, directly or not.

    The hints are left out, and so are the exercise files: the instructor may have solved those.
    """
    private = {path for each in chapter.exercises for path in (each.file, each.hints)}
    files = [path for path in sources_in(chapter.folder) if path not in private]
    files += sources_in("tests" / chapter.folder)
    for path in files:  # it grows meanwhile
        code = (ROOT / path).read_text(errors="replace") if path.suffix in CODE else ""
        for name in re.findall(r'^#include "(?:device/)?([^"]+)"', code, re.MULTILINE):
            header = Path("common/device", name)
            if (ROOT / header).exists() and header not in files:
                files.append(header)
    return files


def keep_originals(copy: Path) -> None:
    """For ./course reset. The originals of the exercise files are their starters."""
    for folder in ("chapters", "common/host", "common/device"):
        for header in (copy / folder).rglob("*.*h"):
            write(copy / "tests/originals" / header.relative_to(copy), header.read_text())
