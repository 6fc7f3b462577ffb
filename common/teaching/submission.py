"""Finding an exercise's file in a student's folder, however it is laid out."""

import codecs
import os
from collections.abc import Iterator
from enum import IntEnum
from pathlib import Path

from teaching.manifest import ROOT, Course, Exercise

MAX_DEPTH = 12
MAX_READ_BYTES = (256 << 10) + 1  # just over the judge's limit, so that it can refuse the file
ANSWERS = (".c", ".cu", ".txt")
HEADERS = (".h", ".cuh", ".hpp", ".inc", ".inl")


class NoAnswer(Exception):
    """Its arguments are the outcome and the feedback."""


class Claim(IntEnum):
    """How good a claim a file has to be the answer. The best one wins."""

    NONE = 0
    UNTOUCHED = 1  # it is the starter
    LABELLED = 2  # it has another name, but its first line is the exercise's
    NAMED = 3


def essence(source: bytes) -> bytes:
    return b"".join(source.removeprefix(codecs.BOM_UTF8).split())


def is_labelled(source: bytes, exercise: Exercise) -> bool:
    return f"Exercise {exercise.id}:".encode() in source.partition(b"\n")[0]


def is_worth_entering(folder: Path) -> bool:
    """Leaves out what tools make, and the solutions and tests in a copy of the course."""
    if folder.name == "__MACOSX" or os.path.exists(folder / "CMakeCache.txt"):
        return False
    return folder.name not in ("solutions", "tests") or not (folder.parent / "chapters").exists()


def visible_files(folder: Path, depth: int = 0) -> Iterator[Path]:
    """Goes in order of name, so that messages can be reproduced. Follows no link."""
    if depth > MAX_DEPTH or not folder.is_dir() or not os.access(folder, os.R_OK | os.X_OK):
        return
    for path in sorted(folder.iterdir()):
        if path.name.startswith(".") or path.is_symlink():
            continue
        if path.is_file():
            yield path
        elif is_worth_entering(path):
            yield from visible_files(path, depth + 1)


def read_start(path: Path) -> bytes:
    try:
        with path.open("rb") as file:
            return file.read(MAX_READ_BYTES)
    except PermissionError:
        return b"\0"  # which the judge calls unreadable


class Submission:
    def __init__(self, folder: Path, course: Course) -> None:
        self.folder = folder
        self.course = course
        self.files = list(visible_files(folder))
        commons = {path / "common" for file in self.files for path in file.parents}
        course_code = [path for path in commons if (path.parent / "chapters").exists()]
        self.sources = {
            file: read_start(file)
            for file in self.files
            if file.suffix.lower() in ANSWERS and not any(map(file.is_relative_to, course_code))
        }

    def _is_anothers(self, file: Path, exercise: Exercise) -> bool:
        """Chapters share file names. The folder tells such files apart, or else the first line."""
        folder = file.parent.name
        return not folder.endswith(exercise.file.parent.name) and any(
            folder.endswith(other.file.parent.name) or is_labelled(self.sources[file], other)
            for other in self.course.exercises
            if other != exercise and other.file.name == exercise.file.name
        )

    def _claim(self, file: Path, exercise: Exercise) -> Claim:
        named = file.name.lower() == exercise.file.name
        source = self.sources[file]
        if not (named or is_labelled(source, exercise)) or self._is_anothers(file, exercise):
            return Claim.NONE
        if essence(source) == essence((ROOT / exercise.starter).read_bytes()):
            return Claim.UNTOUCHED
        return Claim.NAMED if named else Claim.LABELLED

    def find(self, exercise: Exercise) -> Path:
        claims = {file: self._claim(file, exercise) for file in self.sources}
        best = max(claims.values(), default=Claim.NONE)
        if best == Claim.NONE:
            packed = any(path.name.endswith((".zip", "gz")) for path in [self.folder, *self.files])
            advice = " Archives are not opened: unpack them first." if packed else ""
            raise NoAnswer("missing", f"The submission has no {exercise.file.name}.{advice}")

        first, *others = (file for file, claim in claims.items() if claim == best)
        name = first.relative_to(self.folder)
        if best == Claim.UNTOUCHED:
            raise NoAnswer("not started", f"{name} is still the starter.")
        for other in others:
            if essence(self.sources[other]) != essence(self.sources[first]):
                rival = other.relative_to(self.folder)
                raise NoAnswer("handed in twice", f"{name} and {rival} differ. Hand in only one.")
        return first

    def lay_out(self, exercise: Exercise, tree: Path) -> Path:
        """Puts the answer where the course has it, under `tree`, with its author's files around it.

        Copies of the course's own headers stay behind, so an edit to one is not seen.
        """
        found = self.find(exercise)
        answer = tree / exercise.file
        for file in self.files:
            nearby = os.path.relpath(file, found.parent)
            place = Path(os.path.normpath(exercise.file.parent / nearby))
            is_given = any(
                (ROOT / path).exists()
                for path in (place, Path("common", nearby), Path("common/host", nearby))
            )
            is_earlier_answer = any(
                place == other.file and other.id < exercise.id for other in self.course.exercises
            )
            is_own_header = file.suffix in HEADERS and not is_given
            if (is_earlier_answer or is_own_header) and place.parts[0] != "..":
                (tree / place).parent.mkdir(parents=True, exist_ok=True)
                (tree / place).write_bytes(read_start(file))
        answer.parent.mkdir(parents=True, exist_ok=True)
        answer.write_bytes(self.sources[found])
        return answer
