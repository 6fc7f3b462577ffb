"""./course grade: the order of its work."""

from __future__ import annotations

import asyncio
import secrets
import sys
from argparse import Namespace
from dataclasses import replace
from pathlib import Path

from teaching import roster
from teaching.cli import Failure, run
from teaching.grade_options import default_jobs, read_options
from teaching.judging import Judge, probe_for
from teaching.manifest import Course, ask_runner
from teaching.marking import Marker, chapters_of_nobody, open_submission
from teaching.marks import Scheme
from teaching.parts import RECORD, Part, merge_parts, read_part
from teaching.platforms import PLATFORMS
from teaching.platforms.platform import Gradebook
from teaching.results import (
    is_ready,
    review_rows,
    run_text,
    write_class,
    write_scheme,
    write_student,
)
from teaching.roster import Roster
from teaching.submission import Doubt, NoAnswer
from teaching.weights import DEFAULT_WEIGHTS, format_weights, read_weights
from teaching.writing import keep_aside, plain

DEFAULT_MEMORY_MIB = 2048


def expect_empty(out: Path) -> None:
    if out.exists() and any(out.iterdir()):
        more = ", or add --again to mark into it" if (out / RECORD).exists() else ""
        raise Failure(f"{out} is not empty; name a new folder with --out{more}")


def earlier_run(options: Namespace, course: Course) -> Part | None:
    """The marking that this one goes on with. A finished class may have been adjusted by hand."""
    if options.again or (options.out / RECORD).exists():
        earlier = read_part(options.out, course)
        if options.again or earlier.count > 1 or not earlier.finished:
            return earlier
    if not options.dry_run:
        expect_empty(options.out)
    return None


def scheme_of(options: Namespace, course: Course, earlier: Part | None) -> Scheme:
    seconds, seed = int(course.fact("grading-seconds")), 10**9 + secrets.randbits(32)
    usual = earlier.scheme if earlier else Scheme([], seed, seconds, DEFAULT_MEMORY_MIB, None, "")
    chapters = usual.chapters if earlier and options.chapters is None else options.chapters
    weights = options.weights or (options.out / "weights.txt" if earlier else DEFAULT_WEIGHTS)
    return Scheme(
        read_weights(weights, course, course.choose(chapters, Failure)),
        usual.seed if options.seed is None else options.seed,
        options.time_limit or usual.seconds,
        options.memory_limit or usual.memory_mib,
        options.platform,
        options.assignment or usual.assignment,
        options.zero_missing or usual.zero_missing,
    )


def read_class(options: Namespace, scheme: Scheme) -> tuple[Roster, Scheme, dict[str, str] | None]:
    """Those who handed in; and from any gradebook, the scheme's column and everyone's names."""
    if not scheme.platform:
        return roster.from_folders(options.folders), scheme, None
    everyone = roster.from_download(scheme.platform, options.folders)
    if not options.gradebook:
        return everyone, scheme, None
    platform, gradebook = PLATFORMS[scheme.platform], Gradebook(options.gradebook)
    listed = platform.names_in(gradebook)
    accounts = [s.account for s, _ in everyone if s.account and s.account.id in listed]
    if not accounts:
        raise Failure(f"{gradebook.path} has none of these students; is it this assignment's?")
    return everyone, platform.consult(gradebook, accounts, scheme), listed


def expect_same(part: Part, earlier: Part, out: Path, cuda: str) -> None:
    as_before = replace(part.scheme, zero_missing=earlier.scheme.zero_missing)
    what = earlier.difference(replace(part, scheme=as_before, record=run_text(as_before, cuda)))
    if what or part.number != earlier.number:
        raise Failure(f"{out} was marked with different {what or 'parts'}: see its run.txt")
    if earlier.listed and not part.listed:
        raise Failure(f"{out} was marked with --gradebook, so give a fresh export of that")


def show_plan(part: Part, own: Roster, course: Course) -> None:
    for student, files in own:
        submission = open_submission(files, course, part.scheme)
        for exercise in submission.marked:
            try:
                found = str(submission.find(exercise).answer.path)
            except NoAnswer as reason:
                found = reason.outcome.value
            except Doubt as doubt:
                found = str(doubt)
            print(plain(f"{student.name}, {exercise.id}: {found}"))
    for name, _, note in review_rows(part):
        print(plain(f"{name}: {note}"))


def build_judges(scheme: Scheme, course: Course) -> None:
    exercises = [task.exercise for task in scheme.tasks]
    exercises += [probe_for(exercise, course) for exercise in exercises]
    ask_runner("manifest", *{f"chapter{e.chapter}-{e.file.stem}-judge" for e in exercises})


def finish(part: Part, out: Path) -> bool:
    """Whether every mark can be published."""
    if part.count == 1:
        write_class(part, out)
    replace(part, finished=True).write(out)
    return all(is_ready(part, student) for student in part.students)


def merge(options: Namespace, course: Course) -> bool:
    part = merge_parts(options.folders, course)
    expect_empty(options.out)
    write_scheme(part, options.out)
    for student in part.students:
        if student.marks:
            write_student(part.scheme, student, options.out)
    return finish(part, options.out)


def grade(options: Namespace, course: Course) -> bool:
    out, cuda = options.out, course.fact("nvcc-version")
    earlier = earlier_run(options, course)
    scheme = scheme_of(options, course, earlier)
    if options.dry_run:
        build_judges(scheme, course)
        print(format_weights(scheme.tasks), end="")
        if not options.folders:
            return True

    everyone, scheme, listed = read_class(options, scheme)
    number, count = options.part or (1, 1)
    whole = roster.enroll(everyone, []) if count > 1 else []
    own = everyone[number - 1 :: count]
    students = roster.enroll(own, earlier.students if earlier else [])
    names = [student.name for student in whole or students]
    part = Part(scheme, run_text(scheme, cuda), names, number, count, students, listed, False)
    if earlier:
        expect_same(part, earlier, out, cuda)
    lacking = chapters_of_nobody(everyone, students, course, scheme)
    if lacking:
        print(f"Nobody has started chapter {', '.join(sorted(lacking))}; is --chapters right?")
    if options.dry_run:
        show_plan(part, own, course)
        return not lacking

    build_judges(scheme, course)
    write_scheme(part, out)
    for name in ("marks.csv", "gradebook.csv", "review.csv"):
        keep_aside(out / name)
    part.write(out)
    print("This runs the students' code as you. It is not a sandbox.", file=sys.stderr)
    marker = Marker(Judge(course, scheme), out, lacking, options.collect)
    asyncio.run(marker.mark_class(own, options.jobs or default_jobs(scheme.memory_mib)))
    return finish(part, out)


def main() -> None:
    options = read_options()
    sys.exit(not (merge if options.merge else grade)(options, Course()))


if __name__ == "__main__":
    run(main)
