"""The files that marking leaves. None holds a time, so the same seed gives the same bytes."""

import csv
import json
import os
import re
from dataclasses import dataclass, field
from pathlib import Path

from teaching.weights import Task, format_weights

CLASS_FILES = ("marks.csv", "run.txt", "weights.txt")


@dataclass(frozen=True)
class Scheme:
    tasks: list[Task]
    seed: int
    seconds: int
    memory_mib: int
    out: Path

    @property
    def possible(self) -> float:
        return sum(task.points for task in self.tasks)


@dataclass(frozen=True)
class Mark:
    outcome: str
    feedback: str
    points: float = 0


@dataclass
class Student:
    name: str
    folder: str  # as the instructor typed it
    marks: list[Mark] = field(default_factory=list)  # none, if the grader failed

    @property
    def total(self) -> float:
        return sum(mark.points for mark in self.marks)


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


def write_scheme(scheme: Scheme, cuda_version: str) -> None:
    chapters = ",".join(dict.fromkeys(task.exercise.chapter for task in scheme.tasks))
    short = "COURSE_SHORT=1 " if os.environ.get("COURSE_SHORT") else ""
    (scheme.out / "run.txt").write_text(
        f"Marked on the simulator, with CUDA {cuda_version}. To repeat it:\n\n"
        f"{short}./course grade --chapters {chapters} --seed {scheme.seed} "
        f"--time-limit {scheme.seconds} --memory-limit {scheme.memory_mib} "
        "--weights THIS_FOLDER/weights.txt --out NEW_FOLDER DIR...\n"
    )
    (scheme.out / "weights.txt").write_text(format_weights(scheme.tasks))


def feedback_text(scheme: Scheme, student: Student) -> str:
    points = f"{number(student.total)} of {number(scheme.possible)} points"
    parts = [f"{student.name}: {points} (seed {scheme.seed})\n"]
    for task, mark in zip(scheme.tasks, student.marks):
        parts.append(
            f"== {task.exercise.id}, {task.exercise.title}: {mark.outcome}, "
            f"{number(mark.points)} of {number(task.points)}\n{mark.feedback.rstrip()}\n"
        )
    return plain("\n".join(parts))


def gradescope_results(scheme: Scheme, student: Student) -> dict[str, object]:
    """In the format of Gradescope's "Autograder Specifications"."""
    return {
        "score": number(student.total),
        "output": f"Checked on the simulator, with seed {scheme.seed}.",
        "test_output_format": "text",
        "extra_data": {"seed": str(scheme.seed)},
        "tests": [
            {
                "number": task.exercise.id,
                "name": task.exercise.title,
                "score": number(mark.points),
                "max_score": number(task.points),
                "status": "passed" if mark.outcome.startswith("passed") else "failed",
                "output": plain(mark.feedback),
            }
            for task, mark in zip(scheme.tasks, student.marks)
        ],
    }


def write_student(scheme: Scheme, student: Student) -> None:
    folder = scheme.out / student.name
    folder.mkdir()
    (folder / "feedback.txt").write_text(feedback_text(scheme, student))
    results = json.dumps(gradescope_results(scheme, student), indent=2, ensure_ascii=False)
    (folder / "results.json").write_text(results + "\n")


def write_class(scheme: Scheme, students: list[Student]) -> None:
    with (scheme.out / "marks.csv").open("w", newline="") as file:
        # Each row is written in pieces, since users' text is always quoted, and nothing else is.
        first = csv.writer(file, quoting=csv.QUOTE_ALL, lineterminator=",")
        middle = csv.writer(file, lineterminator=",")
        last = csv.writer(file, quoting=csv.QUOTE_ALL, lineterminator="\n")
        columns = ",".join(f"{t.exercise.id} points,{t.exercise.id} outcome" for t in scheme.tasks)
        file.write(f"student,total,out of,{columns},seed,folder\n")
        for student in students:
            cells = [item for mark in student.marks for item in (number(mark.points), mark.outcome)]
            total = number(student.total) if cells else ""
            unmarked = ["", "not marked"] * len(scheme.tasks)
            first.writerow([cell(student.name)])
            middle.writerow([total, number(scheme.possible), *(cells or unmarked), scheme.seed])
            last.writerow([cell(student.folder)])
