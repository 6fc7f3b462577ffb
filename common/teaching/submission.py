"""Finding an exercise's file in what a student handed in, however it is laid out."""

import os
import re
import tempfile
from dataclasses import dataclass, replace
from enum import IntEnum
from functools import cached_property
from pathlib import Path

from teaching.copied import code_of
from teaching.files import File, Unreadable, open_students_zip
from teaching.manifest import ROOT, Course, Exercise, ask_runner
from teaching.marks import Outcome
from teaching.student_copy import COPIED_LIBRARY

MAX_READ_BYTES = (256 << 10) + 1  # just over the judge's limit, so that it can refuse the file
ANSWERS = (".c", ".cu", ".txt", ".cpp", ".cc", ".cxx", "")
HEADERS = (".h", ".cuh", ".hpp", ".hh", ".inc", ".inl")
ARCHIVES = (".zip", ".gz", ".tgz", ".tar", ".bz2", ".xz", ".7z", ".rar")
BACKUP = re.compile(r"(~|\.saved-[0-9]+)$")  # an editor's, or from ./course reset
HOW_TO_HAND_IN = "To make a zip that the grader can read: ./course handin"


@dataclass
class NoAnswer(Exception):
    """The student did not do the exercise."""

    outcome: Outcome
    feedback: str


class Doubt(Exception):
    """There may be an answer, but only a guess could say which. Its message is the feedback."""


class Claim(IntEnum):
    """How good a claim a file has to be the answer. The best one wins."""

    NONE = 0
    UNTOUCHED = 1  # it is the starter
    DOUBTFUL = 2  # it may as well be something else
    LABELLED = 3  # only its first line says so
    RENAMED = 4
    NAMED = 5
    IN_PLACE = 6  # in the chapter's folder too


@dataclass(frozen=True)
class Source:
    path: Path
    content: bytes
    upload: int
    may_be_answer: bool

    @cached_property
    def text(self) -> str:
        return self.content.decode(errors="replace")

    @cached_property
    def first_name(self) -> str:
        """Without what a browser, Canvas or Notepad adds: select (1).cu, select-1.cu.txt."""
        pattern = r"(?<=.)(?: ?\(\d+\)|-\d+)*(\.\w+?)(?:(?:-\d+)*\.txt)?$"
        return re.sub(pattern, r"\1", self.path.name)

    @cached_property
    def label(self) -> str | None:
        """The exercise that the starter's first line names. Students write above that line."""
        match = re.search(r"(?:\A.*|// *)Exercise (\w\.\d+):", self.text)
        return match[1] if match else None

    @property
    def is_code(self) -> bool:
        suffix = self.path.suffix.lower()
        return suffix in ANSWERS and (suffix in (".c", ".cu") or "{" in self.text)

    def includes_contract(self, exercise: Exercise) -> bool:
        included = re.findall(r'# *include *"(\w{1,40}\.\w{1,3})"', self.text)
        return any((ROOT / exercise.file.parent / name).exists() for name in included)

    def hints_at(self, exercise: Exercise) -> bool:
        """By its label, by a name such as serial.pdf, or as code for the exercise's chapter."""
        if self.label or self.path.suffix.lower() in HEADERS:
            return self.label == exercise.id
        if self.first_name.lower().partition(".")[0] == exercise.file.stem:
            return True
        if not self.is_code or not self.includes_contract(exercise):
            return False
        return all(path.name != self.first_name for path in ROOT.glob("chapters/**/*"))  # main.c

    def supersedes(self, other: "Source") -> bool:
        return self.first_name == other.first_name and self.upload > other.upload


@dataclass(frozen=True)
class Choice:
    answer: Source
    earlier: list[Path]  # versions that it replaces
    rivals: list[Path]  # files that differ from it, and have a lesser claim


def starters_among(contents: list[bytes]) -> set[tuple[str, bytes]]:
    """Those that the judge would call not started, each with its exercise."""
    if not contents:
        return set()
    with tempfile.TemporaryDirectory(prefix="course-grade.") as scratch:
        files = {f"{scratch}/{number}": content for number, content in enumerate(set(contents))}
        for path, content in files.items():
            Path(path).write_bytes(content)
        found = (line.split(" ", 1) for line in ask_runner("starters", *files).splitlines())
        return {(number, files[path]) for number, path in found}


class Submission:
    def __init__(self, files: list[File], course: Course, marked: list[Exercise]) -> None:
        self.course = course
        self.marked = marked
        self.is_empty = not files
        self.unread: list[str] = []  # why some of it could not be read
        self.sources: list[Source] = []
        self._add(files, is_zipped=False)

    def _add(self, files: list[File], is_zipped: bool) -> None:
        """Leaves out build folders, and a course copy's solutions, tests and library."""
        roots = {up.parent for f in files for up in f.path.parents if up.name == "chapters"}
        unwanted = {f.path.parent for f in files if f.path.name == "CMakeCache.txt"}
        unwanted -= roots | {Path()}
        unwanted |= {
            root / name for root in roots for name in ("solutions", "tests", COPIED_LIBRARY)
        }
        for file in (file for file in files if unwanted.isdisjoint(file.path.parents)):
            places = [file.path.relative_to(root) for root in roots & set(file.path.parents)]
            if Path("compile_commands.json") in places:  # a link that every build makes
                continue
            if places and file.path.name == "handin.zip":  # it was made from the files around it
                if is_zipped:
                    continue
                file = replace(file, upload=file.upload - 1)
            try:
                self._add_file(file, is_zipped, any(map(self._is_given, places)))
            except Unreadable as reason:
                self.unread.append(str(reason))

    def _is_given(self, place: Path) -> bool:
        is_exercise = any(place == exercise.file for exercise in self.course.exercises)
        return not is_exercise and (place.parts[0] == "common" or os.path.exists(ROOT / place))

    def _add_file(self, file: File, is_zipped: bool, is_given: bool) -> None:
        if file.is_zip and not is_zipped:
            self._add(open_students_zip(file), is_zipped=True)
        elif file.path.suffix.lower() in ARCHIVES:
            what = "is an archive within an archive" if file.is_zip else "is not a zip"
            raise Unreadable(f"{file.path} {what}, so it was not opened.")
        else:
            may_be_answer = not is_given and not BACKUP.search(file.path.name)
            content = file.read(MAX_READ_BYTES)
            self.sources.append(Source(file.path, content, file.upload, may_be_answer))

    def _named_after(self, source: Source) -> list[Exercise]:
        """Chapters share file names, so other evidence narrows the choice, the strongest first."""
        choice = [e for e in self.course.exercises if e.file.name == source.first_name.lower()]
        for evidence in (
            [e for e in choice if source.path.parent.name.endswith(e.file.parent.name)],
            [e for e in choice if e.id == source.label],
            [e for e in choice if source.includes_contract(e)],
            self.marked,
        ):
            choice = [e for e in choice if e in evidence] or choice
        return choice

    def _claim(self, source: Source, exercise: Exercise) -> Claim:
        if not source.may_be_answer:
            return Claim.NONE
        named = self._named_after(source)
        is_labelled = source.label == exercise.id and source.is_code
        is_joined = source.label != exercise.id and f"// Exercise {exercise.id}:" in source.text
        if named == [exercise]:
            if source.path.match(str(exercise.file)):
                return Claim.IN_PLACE
            return Claim.NAMED if source.path.name.lower() == exercise.file.name else Claim.RENAMED
        if is_labelled and all(e.file.name != exercise.file.name for e in named):
            return Claim.LABELLED
        if exercise in named or is_joined or (not named and source.hints_at(exercise)):
            return Claim.DOUBTFUL
        return Claim.NONE

    @cached_property
    def _claims(self) -> dict[Exercise, dict[Source, Claim]]:
        claims = {
            each: {source: claim for source in self.sources if (claim := self._claim(source, each))}
            for each in self.marked
        }
        untouched = starters_among([source.content for each in claims.values() for source in each])
        for exercise, claimants in claims.items():
            claimants |= {
                s: Claim.UNTOUCHED for s in claimants if (exercise.id, s.content) in untouched
            }
        return claims

    def started_chapters(self) -> set[str]:
        best = {each: max(claims.values(), default=0) for each, claims in self._claims.items()}
        return {each.chapter for each, claim in best.items() if claim >= Claim.LABELLED}

    def _explain_absence(self, exercise: Exercise) -> Exception:
        claims = self._claims[exercise]
        doubtful = [source for source, claim in claims.items() if claim == Claim.DOUBTFUL]
        backups = [s for s in self.sources if s.label == exercise.id and BACKUP.search(s.path.name)]
        if doubtful := doubtful if claims else backups:
            return Doubt(
                f"{doubtful[0].path} may be the answer. If it is, save it as {exercise.file.name}, "
                f"with this line at its top: // Exercise {exercise.id}:"
            )
        if self.unread:
            return Doubt("\n".join([*self.unread, HOW_TO_HAND_IN]))
        if claims:
            return NoAnswer(Outcome.NOT_STARTED, f"{next(iter(claims)).path} is still the starter.")
        if not self.is_empty and not any(self._claims.values()):
            return Doubt(
                f"No file in the submission was recognized as an answer.\n{HOW_TO_HAND_IN}"
            )
        return NoAnswer(Outcome.MISSING, f"The submission has no {exercise.file.name}.")

    def find(self, exercise: Exercise) -> Choice:
        claims = self._claims[exercise]
        versions = [source for source, claim in claims.items() if claim >= Claim.LABELLED]
        if not versions:
            raise self._explain_absence(exercise)
        latest = [one for one in versions if not any(other.supersedes(one) for other in versions)]
        answer = max(latest, key=claims.__getitem__)
        others = [source for source in versions if code_of(source.text) != code_of(answer.text)]
        # One that the answer includes is a part of it.
        rivals = [o for o in others if o in latest and f'{o.path.name}"' not in answer.text]
        for rival in rivals:
            if claims[rival] == claims[answer]:
                raise Doubt(f"{answer.path} and {rival.path} differ. Hand in only one.")
        return Choice(answer, [o.path for o in others if o not in latest], [r.path for r in rivals])
