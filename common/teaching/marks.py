"""What a marking is made of: its scheme, its students and their marks."""

from __future__ import annotations

from dataclasses import dataclass, field
from enum import Enum

from teaching.weights import Task

# Notes for the instructor.
COPIED = "the published solution, word for word"
NOTHING = "handed in nothing"


class Outcome(str, Enum):
    """docs/grading.md says when each applies."""

    PASSED = "passed"
    PARTLY_RIGHT = "partly right"
    FAILED = "failed"
    MISSING = "missing"
    NOT_STARTED = "not started"
    NOT_MARKED = "not marked"
    UNREADABLE = "unreadable"
    DOES_NOT_COMPILE = "does not compile"
    NOT_ALLOWED = "not allowed"
    OUT_OF_TIME = "out of time"
    OUT_OF_MEMORY = "out of memory"
    TOO_MUCH_OUTPUT = "too much output"
    HANDED_IN_TWICE = "handed in twice"  # only in parts that release c5e7227 stored


UNJUDGED = (Outcome.MISSING, Outcome.NOT_STARTED, Outcome.NOT_MARKED)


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
    outcome: Outcome
    feedback: str
    points: float = 0
    level: int = 0  # of a pass, where the exercise has levels
    diagnosis: str = ""  # of a failed check, without the case, which differs for one mistake
    notes: list[str] = field(default_factory=list)  # for the instructor
    digest: str = ""  # of all that went into a verdict, which stands for as long as this does

    @property
    def label(self) -> str:
        return f"{self.outcome.value}, level {self.level}" if self.level else self.outcome.value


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
        return bool(self.marks) and all(mark.outcome != Outcome.NOT_MARKED for mark in self.marks)
