"""./course grade: asks the runner's judge about each answer of each student."""

import argparse
import asyncio
import os
import re
import secrets
import signal
import sys
import tempfile
from pathlib import Path
from typing import Callable

from teaching import marks
from teaching.cli import Failure, Misuse, Parser, run
from teaching.manifest import RUNNER, Course, ask_runner
from teaching.marks import Mark, Scheme, Student, number, plain
from teaching.submission import NoAnswer, Submission
from teaching.weights import DEFAULT_WEIGHTS, Task, format_weights, read_weights

# Four exercises at this limit of time fit Gradescope's default, 10 minutes of half a CPU.
DEFAULT_SECONDS = 70
DEFAULT_MEMORY_MIB = 2048
MAX_FEEDBACK = 8000


def whole_number(least: int, most: int) -> Callable[[str], int]:
    def read(text: str) -> int:
        if re.fullmatch("[0-9]+|0x[0-9a-fA-F]+", text):
            value = int(text, 16 if "x" in text else 10)
            if least <= value <= most:
                return value
        raise argparse.ArgumentTypeError(
            f"takes a whole number from {least} to {most}, not '{text}'"
        )

    return read


def read_options() -> argparse.Namespace:
    if len(sys.argv) == 1:
        raise Misuse("name each student's folder, as in: ./course grade class/*")
    parser = Parser(Failure)
    parser.add_argument("folders", nargs="*")
    parser.add_argument("--out", type=Path, default=Path("marks"))
    parser.add_argument("--chapters")
    parser.add_argument("--weights", type=Path, default=DEFAULT_WEIGHTS)
    unseen_seed = 10**9 + secrets.randbits(32)
    parser.add_argument("--seed", type=whole_number(0, 2**64 - 1), default=unseen_seed)
    parser.add_argument("--jobs", type=whole_number(1, 1024))
    parser.add_argument("--time-limit", type=whole_number(1, 2**64 - 1), default=DEFAULT_SECONDS)
    parser.add_argument("--memory-limit", type=whole_number(1, 10**6), default=DEFAULT_MEMORY_MIB)
    parser.add_argument("--dry-run", action="store_true")
    # argparse loses "--" when options and folders are mixed.
    words = sys.argv[1:] + ["--"]
    options = parser.parse_intermixed_args(words[: words.index("--")])
    options.folders += words[words.index("--") + 1 : -1]
    return options


def default_jobs(memory_mib: int) -> int:
    """One for each CPU, as far as memory allows."""
    host_mib = os.sysconf("SC_PHYS_PAGES") * os.sysconf("SC_PAGE_SIZE") >> 20
    return max(1, min(len(os.sched_getaffinity(0)), host_mib // 2 // memory_mib))


def list_students(folders: list[str]) -> list[Student]:
    if not folders:
        raise Failure("name each student's folder, as in: ./course grade class/*")
    taken = {"", *marks.CLASS_FILES}
    students = []
    for folder in folders:
        if not os.access(folder, os.R_OK):
            raise Failure(f"cannot read {folder}: it is not there, or not yours to read")
        name = wanted = Path(folder).resolve().name
        copy = 1
        while name.lower() in taken:
            copy += 1
            name = f"{os.fsdecode(os.fsencode(wanted)[:240])} ({copy})"
        taken.add(name.lower())
        students.append(Student(name, folder))
    return students


async def ask_judge(course: Course, *arguments: str | Path) -> tuple[str, str]:
    # Keeps the options of the simulator and of nvcc out, so that a mark is the same for everyone.
    kept = {name: os.environ[name] for name in ("PATH", "LD_LIBRARY_PATH") if name in os.environ}
    environment = {**kept, "COURSE_BUILD_DIR": str(course.build), "COURSE_BACKEND": "sim"}
    pipe = asyncio.subprocess.PIPE
    judge = await asyncio.create_subprocess_exec(
        *RUNNER, "judge", *arguments, env=environment, stdout=pipe, stderr=pipe
    )
    try:
        output, errors = await judge.communicate()
    except asyncio.CancelledError:
        judge.terminate()
        await judge.wait()
        raise
    if not output:
        raise Failure(errors.decode(errors="replace").strip().removeprefix("error: "))
    outcome, _, report = output.decode(errors="replace").partition("\n")
    return outcome, report


async def mark_answer(scheme: Scheme, submission: Submission, task: Task) -> Mark:
    with tempfile.TemporaryDirectory(prefix="course-grade.") as scratch:
        tree = Path(scratch, "files")
        try:
            answer = submission.lay_out(task.exercise, tree)
        except NoAnswer as reason:
            return Mark(*reason.args)
        outcome, report = await ask_judge(
            submission.course,
            task.exercise.id,
            answer,
            f"--own={tree}",
            f"--work={scratch}/work",
            f"--seconds={scheme.seconds}",
            f"--memory={scheme.memory_mib}",
            f"--seed={scheme.seed}",
            *(["--partial"] if task.partial else []),
        )
    if len(report) > MAX_FEEDBACK:
        report = report[:MAX_FEEDBACK] + "\n(the rest is left out)"
    if outcome.startswith("solved"):
        level = int(outcome.partition("level ")[2] or 1)
        return Mark(outcome.replace("solved", "passed"), report, task.points_at(level))
    return Mark(outcome, report, task.partial if outcome == "partly right" else 0)


async def mark_class(course: Course, scheme: Scheme, students: list[Student], jobs: int) -> None:
    turns = asyncio.Semaphore(jobs)
    counter = iter(range(1, len(students) + 1))

    async def mark(student: Student) -> None:
        async with turns:
            try:
                submission = Submission(Path(student.folder), course)
                student.marks = [await mark_answer(scheme, submission, t) for t in scheme.tasks]
                marks.write_student(scheme, student)
                result = f"{number(student.total)} of {number(scheme.possible)}"
            except (Failure, OSError) as error:
                student.marks = []
                result = f"NOT MARKED, because the grader failed: {error}"
        print(plain(f"[{next(counter)}/{len(students)}] {student.name}: {result}"), file=sys.stderr)

    # Leaving the loop cancels each task, which ends its judge and removes its files.
    for ending in (signal.SIGINT, signal.SIGTERM, signal.SIGHUP):
        asyncio.get_running_loop().add_signal_handler(ending, sys.exit, 128 + ending)
    await asyncio.gather(*map(mark, students))


def main() -> None:
    options = read_options()
    course = Course()
    tasks = read_weights(options.weights, course, course.choose(options.chapters, Failure))
    students = [] if options.dry_run else list_students(options.folders)
    ask_runner(
        "manifest", *(f"chapter{t.exercise.chapter}-{t.exercise.file.stem}-judge" for t in tasks)
    )
    if options.dry_run:
        print(format_weights(tasks), end="")
        return

    scheme = Scheme(tasks, options.seed, options.time_limit, options.memory_limit, options.out)
    scheme.out.mkdir(exist_ok=True)
    if any(scheme.out.iterdir()):  # earlier marks may have been adjusted by hand
        raise Failure(f"{scheme.out} is not empty; name a new folder with --out")
    marks.write_scheme(scheme, course.fact("nvcc-version"))
    print("This runs the students' code as you. It is not a sandbox.", file=sys.stderr)
    asyncio.run(
        mark_class(course, scheme, students, options.jobs or default_jobs(scheme.memory_mib))
    )
    marks.write_class(scheme, students)
    marked = sum(bool(student.marks) for student in students)
    print(f"{marked} of {len(students)} marked: see {scheme.out}/marks.csv")
    sys.exit(marked < len(students))


if __name__ == "__main__":
    run(main)
