"""Taking each student from a submission to marks, and keeping the record up to date meanwhile."""

from __future__ import annotations

import asyncio
import signal
import sys
from dataclasses import dataclass, replace
from functools import cache
from pathlib import Path

from teaching.cli import Failure
from teaching.copied import is_published_solution, pasted_from
from teaching.files import File
from teaching.judging import Judge
from teaching.layout import files_of
from teaching.manifest import Course
from teaching.marks import COPIED, NOTHING, UNJUDGED, Mark, Outcome, Scheme, Student
from teaching.parts import add_to_record
from teaching.results import write_results, write_student
from teaching.roster import Roster
from teaching.student_copy import chapter_files, digest, read, version
from teaching.submission import Doubt, NoAnswer, Submission
from teaching.weights import Task, number
from teaching.writing import keep_aside, make_private_folder, plain

UNREACHED = "The marking was stopped, or ran out of time, before this was judged."


def open_submission(files: list[File], course: Course, scheme: Scheme) -> Submission:
    return Submission(files, course, [task.exercise for task in scheme.tasks])


def chapters_of_nobody(
    roster: Roster, known: list[Student], course: Course, scheme: Scheme
) -> set[str]:
    """Those that the whole class lacks, which points to a wrong --chapters or a wrong download."""
    wanted = set(scheme.chapters.split(","))
    lacking = wanted - {
        task.exercise.chapter
        for student in known
        for task, mark in zip(scheme.tasks, student.marks)
        if mark.outcome not in UNJUDGED
    }
    for _, files in roster:
        if lacking:
            lacking -= open_submission(files, course, scheme).started_chapters()
    is_alone = max(len(roster), len(known)) == 1  # one student may well leave out a chapter
    return set() if scheme.zero_missing or (is_alone and lacking != wanted) else lacking


@cache
def digest_of_check(course: Course, chapter: str) -> bytes:
    (chosen,) = course.choose(chapter)
    return f"{version()} {digest(map(read, sorted(chapter_files(course, chosen))))}".encode()


@dataclass(frozen=True)
class Marker:
    judge: Judge
    out: Path
    lacking: set[str]  # see chapters_of_nobody
    collection: Path | None  # where the answers are gathered for JPlag or MOSS

    async def _mark_found(self, student: Student, submission: Submission, task: Task) -> Mark:
        exercise, course = task.exercise, self.judge.course
        choice = submission.find(exercise)
        answer = choice.answer
        files = files_of(answer, submission.sources, exercise)
        if self.collection:
            folder = self.collection / student.name
            make_private_folder(folder)
            (folder / f"{exercise.id}-{exercise.file.name}").write_bytes(answer.content)

        judged = digest([repr(files).encode(), digest_of_check(course, exercise.chapter)])
        mark = next((each for each in student.marks if each.digest == judged), None)
        mark = mark or await self.judge.mark(task, files)
        if choice.rivals and mark.points < task.points and not self.judge.scheme.zero_missing:
            raise Doubt(f"{answer.path} and {choice.rivals[0]} differ. Hand in only one.")

        notes = [f"{answer.path} was marked, and not {o}." for o in choice.earlier + choice.rivals]
        notes += [f"{answer.path} was marked. {reason}" for reason in submission.unread[:1]]
        if is_published_solution(answer.text, exercise):
            notes.append(COPIED)
        elif mark.points and (origin := pasted_from(files, exercise, course)):
            notes.append(f"much of it is in the course's files, above all in {origin}")
        return replace(mark, notes=notes, digest=judged)

    async def _mark_answer(self, student: Student, submission: Submission, task: Task) -> Mark:
        scheme = self.judge.scheme
        try:
            return await self._mark_found(student, submission, task)
        except Doubt as doubt:
            outcome = Outcome.MISSING if scheme.zero_missing else Outcome.NOT_MARKED
            return Mark(outcome, str(doubt), notes=[str(doubt)])
        except NoAnswer as reason:
            if task.exercise.chapter in self.lacking:
                note = f"nobody has started chapter {task.exercise.chapter}"
                return Mark(Outcome.NOT_MARKED, reason.feedback, notes=[note])
            notes = [NOTHING] if submission.is_empty and task == scheme.tasks[0] else []
            return Mark(reason.outcome, reason.feedback, notes=notes)

    async def _find_marks(self, student: Student, files: list[File]) -> list[Mark]:
        scheme = self.judge.scheme
        submission = open_submission(files, self.judge.course, scheme)
        found = [Mark(Outcome.NOT_MARKED, UNREACHED)] * len(scheme.tasks)
        for index, task in enumerate(scheme.tasks):
            # Gradescope gets these if its time runs out.
            write_results(scheme, replace(student, marks=found), self.out)
            found[index] = await self._mark_answer(student, submission, task)
        return found

    async def mark_student(self, student: Student, files: list[File]) -> str:
        """Gives a line on the result. `student` has the marks of any earlier run."""
        scheme, earlier, folder = self.judge.scheme, student.marks, self.out / student.name
        try:
            student.marks = await self._find_marks(student, files)
            write_results(scheme, student, self.out)
        except (Failure, OSError) as error:
            student.marks, student.trouble = [], f"the grader failed: {error}"
            (folder / "results.json").unlink(missing_ok=True)
        if student.marks != earlier:
            keep_aside(folder / "feedback.txt")
        if student.trouble:
            return f"NOT MARKED, because {student.trouble}"
        if not (folder / "feedback.txt").exists():
            write_student(scheme, student, self.out)
        doubt = "" if student.is_settled else ", but some of it is NOT MARKED"
        return f"{number(student.total)} of {number(scheme.possible)}{doubt}"

    async def mark_class(self, roster: Roster, jobs: int) -> None:
        turns = asyncio.Semaphore(jobs)
        counter = iter(range(1, len(roster) + 1))

        async def mark(student: Student, files: list[File]) -> None:
            async with turns:
                result = await self.mark_student(student, files)
                add_to_record(student, self.out)
            line = f"[{next(counter)}/{len(roster)}] {student.name}: {result}"
            print(plain(line), file=sys.stderr)

        # A cancelled task ends its judge and removes its files. Leaving the loop instead would also
        # cancel asyncio's own tasks, and then hang on a judge that is just starting.
        tasks = [asyncio.create_task(mark(*each)) for each in roster]
        loop = asyncio.get_running_loop()
        for ending in (signal.SIGINT, signal.SIGTERM, signal.SIGHUP):
            loop.add_signal_handler(ending, lambda: [task.cancel() for task in tasks])
        for error in filter(None, await asyncio.gather(*tasks, return_exceptions=True)):
            raise error if isinstance(error, Exception) else SystemExit(128 + signal.SIGINT)
