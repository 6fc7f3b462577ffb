"""The record of a marking, from which it can go on, or be merged with the other parts of its class.

A marking that is not split, as a cluster's job array splits one, is part 1 of 1.
The record is one line of JSON. Until the marking is finished, a line follows for each student done.
"""

from __future__ import annotations

import json
import re
from contextlib import suppress
from dataclasses import asdict, dataclass, replace
from pathlib import Path
from typing import Any

from teaching.cli import Failure
from teaching.manifest import Course
from teaching.marks import Account, Mark, Outcome, Scheme, Student
from teaching.weights import format_weights, read_weights
from teaching.writing import replace_file

RECORD = "part.json"


@dataclass
class Part:
    scheme: Scheme
    record: str  # the text of run.txt
    names: list[str]  # of the whole class
    number: int
    count: int
    students: list[Student]
    listed: dict[str, str] | None = None  # the gradebook's names, by their ids
    finished: bool = True

    def write(self, out: Path) -> None:
        settings = {name: value for name, value in vars(self.scheme).items() if name != "tasks"}
        content = {name: value for name, value in vars(self).items() if name != "scheme"}
        content |= {"chapters": self.scheme.chapters, "settings": settings}
        content["weights"] = format_weights(self.scheme.tasks)
        replace_file(out / RECORD, json.dumps(content, default=asdict))

    def difference(self, other: Part) -> str:
        """What the two were not marked alike in, if anything."""
        shared = {
            "chapters, seed, limits or toolkit": (self.record, other.record),
            "weights": (self.scheme.tasks, other.scheme.tasks),
            "--from or --assignment": (self.scheme, other.scheme),
            "numbers of parts": (self.count, other.count),
            "students": (self.names, other.names) if self.count > 1 else ([], []),
        }
        return next((what for what, (mine, theirs) in shared.items() if mine != theirs), "")


def add_to_record(student: Student, out: Path) -> None:
    with (out / RECORD).open("a") as record:
        record.write("\n" + json.dumps(student, default=asdict))


def released_diagnosis(feedback: str) -> str:
    """Release c5e7227 stored it only as part of the feedback."""
    symptom = re.findall(r"(?m)^exercise .*: (.+?) on [0-9]+ .*\(pattern", feedback)
    cause = re.findall(r"(?m)^  (?:rule|likely cause): (.*)\n  again: ", feedback)
    return ": ".join(symptom[:1] + cause[:1])


def read_mark(stored: dict[str, Any]) -> Mark:
    # Release c5e7227 stored "passed, level 2", and "ambiguous" for what is not marked.
    outcome, _, level = stored["outcome"].partition(", level ")
    stored["outcome"] = Outcome.NOT_MARKED if outcome == "ambiguous" else Outcome(outcome)
    stored.setdefault("level", int(level or 0))
    stored.setdefault("diagnosis", released_diagnosis(stored["feedback"]))
    return Mark(**stored)


def read_student(stored: dict[str, Any]) -> Student:
    stored["account"] = stored["account"] and Account(**stored["account"])
    stored["marks"] = list(map(read_mark, stored["marks"]))
    return Student(**stored)


def read_part(folder: Path, course: Course) -> Part:
    try:
        first, *later = (folder / RECORD).read_text().split("\n")
        content = json.loads(first)
    except (OSError, ValueError) as error:
        raise Failure(f"{folder} holds no record of a marking: {error}") from error
    tasks = read_weights(folder / "weights.txt", course, course.choose(content.pop("chapters")))
    if format_weights(tasks) != content.pop("weights"):
        raise Failure(f"{folder}/weights.txt has changed since the marking")
    stored = content.pop("students")
    for line in later:
        with suppress(json.JSONDecodeError):  # an interruption may have cut it short
            stored.append(json.loads(line))
    students = list({each["name"]: read_student(each) for each in stored}.values())
    return Part(Scheme(tasks, **content.pop("settings")), students=students, **content)


def merge_parts(folders: list[str], course: Course) -> Part:
    if not folders:
        raise Failure("name each part's folder, as in: ./course grade --merge parts/*")
    parts = [read_part(Path(folder), course) for folder in folders]
    first, numbers = parts[0], [part.number for part in parts]
    for folder, part in zip(folders, parts):
        if not part.finished:
            raise Failure(f"{folder} is not a finished run of grade --part; run it again")
        if what := first.difference(part):
            raise Failure(f"{folder} and {folders[0]} were marked with different {what}")
    for number in range(1, first.count + 1):
        if numbers.count(number) != 1:
            fault = "is given twice" if number in numbers else "is missing"
            raise Failure(f"part {number} of {first.count} {fault}")
    students = {student.name: student for part in parts for student in part.students}
    return replace(first, number=1, count=1, students=[students[name] for name in first.names])
