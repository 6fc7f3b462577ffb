"""Asking the runner's judge about an answer, and making sure that this machine can judge."""

from __future__ import annotations

import asyncio
import os
import tempfile
from dataclasses import dataclass, field, replace
from pathlib import Path

from teaching.cli import Failure
from teaching.layout import lay_out
from teaching.manifest import ROOT, RUNNER, Course, Exercise
from teaching.marks import Mark, Outcome, Scheme
from teaching.weights import Task

# By language, the exercise whose solution shows that a machine can judge.
PROBES = {".c": "0.1", ".cu": "1.1"}
PROBES_IN_BUNDLE = Path("probes")  # a Gradescope bundle has those solutions here, and no others
ONE_CASE = "--n=100"
MAX_FEEDBACK = 8000


async def ask_judge(course: Course, facts: Path, *arguments: str | Path) -> Mark:
    """The verdict, as yet without points."""
    # Keeps the options of the simulator and of nvcc out, so that a mark is the same for everyone.
    wanted = ("PATH", "LD_LIBRARY_PATH", "COURSE_SHORT")
    kept = {name: os.environ[name] for name in wanted if name in os.environ}
    environment = {**kept, "COURSE_BUILD_DIR": str(course.build), "COURSE_BACKEND": "sim"}
    pipe = asyncio.subprocess.PIPE
    judge = await asyncio.create_subprocess_exec(
        *RUNNER, "judge", *arguments, f"--facts={facts}", env=environment, stdout=pipe, stderr=pipe
    )
    try:
        output, errors = await judge.communicate()
    except asyncio.CancelledError:
        judge.terminate()
        await judge.wait()
        raise
    if not output:
        raise Failure(errors.decode(errors="replace").strip().removeprefix("error: "))
    report = output.decode(errors="replace").partition("\n")[2]
    if len(report) > MAX_FEEDBACK:
        report = report[:MAX_FEEDBACK] + "\n(the rest is left out)"
    lines = (line.partition(" ") for line in facts.read_text(errors="replace").split("\n"))
    verdict = {key: value for key, _, value in lines}
    if verdict["outcome"] == "solved":
        return Mark(Outcome.PASSED, report, level=int(verdict["level"]))
    diagnosis = ": ".join(filter(None, (verdict["symptom"], verdict["advice"])))
    return Mark(Outcome(verdict["outcome"]), report, diagnosis=diagnosis)


def probe_for(exercise: Exercise, course: Course) -> Exercise:
    return next(each for each in course.exercises if each.id == PROBES[exercise.file.suffix])


@dataclass(frozen=True)
class Judge:
    """It raises Failure or OSError, and gives no mark, where the fault may be the machine's."""

    course: Course
    scheme: Scheme
    proven: set[Exercise] = field(default_factory=set)

    async def _ask(self, exercise: Exercise, files: dict[Path, bytes], *more: str) -> Mark:
        with tempfile.TemporaryDirectory(prefix="course-grade.") as scratch:
            lay_out(files, Path(scratch, "files"))
            return await ask_judge(
                self.course,
                Path(scratch, "facts"),
                exercise.id,
                Path(scratch, "files", exercise.file),
                f"--own={scratch}/files",
                f"--work={scratch}/work",
                f"--seconds={self.scheme.seconds}",
                f"--memory={self.scheme.memory_mib}",
                f"--seed={self.scheme.seed}",
                *more,
            )

    async def _prove(self, exercise: Exercise, *options: str) -> None:
        solution = ROOT / exercise.solution
        solution = solution if solution.exists() else ROOT / PROBES_IN_BUNDLE / exercise.file.name
        mark = await self._ask(exercise, {exercise.file: solution.read_bytes()}, *options)
        if mark.outcome != Outcome.PASSED:
            raise Failure(
                f"a right answer fails on this machine, or under these limits:\n{mark.feedback}"
            )
        self.proven.add(exercise)

    async def mark(self, task: Task, files: dict[Path, bytes]) -> Mark:
        exercise, probe = task.exercise, probe_for(task.exercise, self.course)
        if probe not in self.proven:
            await self._prove(probe, ONE_CASE)
        mark = await self._ask(exercise, files, *(["--partial"] if task.partial else []))
        if mark.outcome == Outcome.PASSED:
            return replace(mark, points=task.points_at(mark.level or 1))

        # Only the exercise's own solution can show that a limit is wide enough.
        is_over_limit = mark.outcome in (Outcome.OUT_OF_TIME, Outcome.OUT_OF_MEMORY)
        if is_over_limit and (ROOT / exercise.solution).exists():
            await self._prove(exercise)
        else:
            await self._prove(probe, ONE_CASE)
        return replace(mark, points=task.partial if mark.outcome == Outcome.PARTLY_RIGHT else 0)
