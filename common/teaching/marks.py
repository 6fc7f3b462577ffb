"""The files that marking leaves. None holds a time, so the same seed gives the same bytes."""

from __future__ import annotations

import csv
import itertools
import json
import os
import re
from collections.abc import Iterable, Sequence
from dataclasses import dataclass, field
from pathlib import Path

from teaching.weights import Task, format_weights

CLASS_FILES = (
    *("marks.csv", "run.txt", "weights.txt", "review.csv", "summary.html"),
    *("gradebook.csv", "feedback.zip", "part.json"),
)
COPIED = "the published solution, word for word"
NOT_MARKED = "not marked"
NOTHING = "handed in nothing"


@dataclass(frozen=True)
class Scheme:
    tasks: list[Task]
    seed: int
    seconds: int
    memory_mib: int
    platform: str | None
    assignment: str  # its title in Canvas's gradebook
    zero_missing: bool = False  # an answer that cannot be found or chosen counts as missing

    @property
    def possible(self) -> float:
        return sum(task.points for task in self.tasks)

    @property
    def chapters(self) -> str:
        return ",".join(dict.fromkeys(task.exercise.chapter for task in self.tasks))


@dataclass(frozen=True)
class Mark:
    outcome: str
    feedback: str
    points: float = 0
    notes: list[str] = field(default_factory=list)  # for the instructor
    digest: str = ""  # of all that went into a verdict, which stands for as long as this does

    @property
    def passed(self) -> bool:
        return self.outcome.startswith("passed")


@dataclass
class Account:
    """A student on a learning platform."""

    id: str
    name: str
    late: str  # empty if on time, or if that is not known
    reply_to: str  # the name under which the platform takes feedback back
    last_graded: str = "-"  # Moodle refuses a grade that would replace a newer one


@dataclass
class Student:
    name: str
    folder: str  # as the instructor typed it
    account: Account | None = None
    marks: list[Mark] = field(default_factory=list)  # none, if the grader failed
    trouble: str = ""  # how it failed

    @property
    def total(self) -> float:
        return sum(mark.points for mark in self.marks)

    @property
    def is_settled(self) -> bool:
        return bool(self.marks) and all(mark.outcome != NOT_MARKED for mark in self.marks)


def number(points: float) -> int | float:
    """Without a point if it is whole, and without the noise of a sum of tenths."""
    rounded = float(f"{points:.10g}")
    return int(rounded) if rounded.is_integer() else rounded


def plain(text: str) -> str:
    """Without what a terminal would obey, or what was not UTF-8."""
    return re.sub("[\0-\x08\x0b-\x1f\x7f-\x9f\ud800-\udfff]", "\ufffd", text.replace("\r", ""))


def cell(text: str) -> str:
    """On one line, and never a formula to a spreadsheet."""
    text = plain(re.sub("[\r\n\t]", " ", text))
    return f"'{text}" if text.lstrip().startswith(tuple("=+-@")) else text


def write_csv(path: Path, rows: Iterable[Sequence[str]]) -> None:
    with path.open("w", newline="") as file:
        csv.writer(file, quoting=csv.QUOTE_ALL).writerows(map(cell, row) for row in rows)


def replace_file(path: Path, text: str) -> None:
    """In one step, so that an interruption leaves one version or the other."""
    draft = path.with_name(f".{path.name}.part")
    draft.write_text(text)
    draft.replace(path)


def keep_aside(path: Path) -> None:
    """For a file that is about to be written anew, and may have been changed by hand."""
    if path.exists():
        names = (path.with_name(f"{path.name}.saved-{number}") for number in itertools.count(1))
        saved = path.rename(next(name for name in names if not name.exists()))
        print(plain(f"The earlier {path.name} is now {saved}: carry over any changes of yours."))


def make_private_folder(folder: Path) -> None:
    """Git ignores it, in whichever repository it is."""
    folder.mkdir(parents=True, exist_ok=True)
    if not (folder / ".gitignore").exists():
        (folder / ".gitignore").write_text("*\n")


def run_text(scheme: Scheme, cuda_version: str) -> str:
    short = "COURSE_SHORT=1 " if os.environ.get("COURSE_SHORT") else ""
    students = f"--from {scheme.platform} DOWNLOAD" if scheme.platform else "DIR..."
    return (
        f"Marked on the simulator, with CUDA {cuda_version}. To repeat it:\n\n"
        f"{short}./course grade --chapters {scheme.chapters} --seed {scheme.seed} "
        f"--time-limit {scheme.seconds} --memory-limit {scheme.memory_mib} "
        f"{'--zero-missing ' if scheme.zero_missing else ''}"
        f"--weights THIS_FOLDER/weights.txt --out NEW_FOLDER {students}\n"
    )


def write_scheme(scheme: Scheme, record: str, out: Path) -> None:
    make_private_folder(out)
    (out / "run.txt").write_text(record)
    (out / "weights.txt").write_text(format_weights(scheme.tasks))


def feedback_text(scheme: Scheme, student: Student) -> str:
    points = f"{number(student.total)} of {number(scheme.possible)} points"
    points += "" if student.is_settled else " so far"
    parts = [f"{student.name}: {points} (seed {scheme.seed})\n"]
    for task, mark in zip(scheme.tasks, student.marks):
        parts.append(
            f"== {task.exercise.id}, {task.exercise.title}: {mark.outcome}, "
            f"{number(mark.points)} of {number(task.points)}\n{mark.feedback.rstrip()}\n"
        )
    return plain("\n".join(parts))


def gradescope_results(scheme: Scheme, student: Student) -> dict[str, object]:
    """In the format of Gradescope's "Autograder Specifications"."""
    warning = "" if student.is_settled else " Some exercises are not marked: see below."
    return {
        "score": number(student.total),
        "output": f"Checked on the simulator, with seed {scheme.seed}.{warning}",
        "test_output_format": "text",
        "extra_data": {"seed": str(scheme.seed)},
        "tests": [
            {
                "number": task.exercise.id,
                "name": task.exercise.title,
                "score": number(mark.points),
                "max_score": number(task.points),
                "status": "passed" if mark.passed else "failed",
                "output": plain(mark.feedback),
            }
            for task, mark in zip(scheme.tasks, student.marks)
        ],
    }


def write_results(scheme: Scheme, student: Student, out: Path) -> None:
    (out / student.name).mkdir(exist_ok=True)
    results = json.dumps(gradescope_results(scheme, student), indent=2, ensure_ascii=False)
    replace_file(out / student.name / "results.json", results + "\n")


def write_student(scheme: Scheme, student: Student, out: Path) -> None:
    write_results(scheme, student, out)
    (out / student.name / "feedback.txt").write_text(feedback_text(scheme, student))


def write_marks(scheme: Scheme, students: list[Student], path: Path) -> None:
    with path.open("w", newline="") as file:
        # Each row is written in pieces, since users' text is always quoted, and nothing else is.
        first = csv.writer(file, quoting=csv.QUOTE_ALL, lineterminator=",")
        middle = csv.writer(file, lineterminator=",")
        last = csv.writer(file, quoting=csv.QUOTE_ALL, lineterminator="\n")
        columns = ",".join(f"{t.exercise.id} points,{t.exercise.id} outcome" for t in scheme.tasks)
        file.write(f"student,total,out of,{columns},seed,folder")
        file.write(",id,late\n" if scheme.platform else "\n")
        for student in students:
            cells: list[str | float] = []
            for mark in student.marks or [Mark(NOT_MARKED, "")] * len(scheme.tasks):
                cells += ["" if mark.outcome == NOT_MARKED else number(mark.points), mark.outcome]
            total = number(student.total) if student.is_settled else ""
            account = [student.account.id, student.account.late] if student.account else []
            first.writerow([cell(student.name)])
            middle.writerow([total, number(scheme.possible), *cells, scheme.seed])
            last.writerow(map(cell, [student.folder, *account]))
