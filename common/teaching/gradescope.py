"""./course gradescope: a student copy with the grader added, and no solutions but the probes."""

import io
import zipfile
from pathlib import Path

from teaching.cli import Failure, Misuse, Parser, run, whole_number
from teaching.judging import PROBES_IN_BUNDLE, probe_for
from teaching.manifest import ROOT, Chapter, Course
from teaching.student_copy import (
    base_files,
    chapter_files,
    code_in,
    matching,
    place_in_copy,
    warn_of_changes,
)
from teaching.weights import DEFAULT_WEIGHTS, Task, format_weights, number, read_weights

SPARE_SECONDS = 30  # of the timeout, for starting and stopping


def bundled_files(course: Course, last: Chapter) -> set[Path]:
    files = base_files() | code_in("common/teaching") | matching("common/teaching/*.txt")
    # An answer may use the device headers, and those of earlier chapters.
    files |= matching("common/device/*.cuh")
    for chapter in course.chapters[: course.chapters.index(last) + 1]:
        files |= chapter_files(course, chapter)
    return files


def make_bundle(course: Course, chapters: list[Chapter], tasks: list[Task], minutes: int) -> bytes:
    content = io.BytesIO()
    with zipfile.ZipFile(content, "w", zipfile.ZIP_DEFLATED, strict_timestamps=False) as bundle:
        for name in ("run_autograder", "setup.sh"):
            script = ROOT / "common/teaching/autograder" / name
            text = script.read_text().replace("@chapters@", ",".join(each.id for each in chapters))
            text = text.replace("@seconds@", str(60 * minutes - SPARE_SECONDS))
            bundle.writestr(zipfile.ZipInfo.from_file(script, name), text)
        bundle.writestr("weights.txt", format_weights(tasks))
        for probe in dict.fromkeys(probe_for(task.exercise, course) for task in tasks):
            bundle.write(ROOT / probe.solution, "course" / PROBES_IN_BUNDLE / probe.file.name)
        for file in sorted(bundled_files(course, chapters[-1])):
            bundle.write(ROOT / file, "course" / place_in_copy(file))
    return content.getvalue()


def main() -> None:
    parser = Parser()
    parser.add_argument("file", nargs="?", type=Path, default=Path())
    parser.add_argument("--chapters")
    parser.add_argument("--weights", type=Path, default=DEFAULT_WEIGHTS)
    parser.add_argument("--minutes", type=whole_number(1, 40), default=10)
    options = parser.parse_args()
    file = options.file
    if file.suffix != ".zip" or options.chapters is None:
        raise Misuse(
            "name the file and the chapters, as in: ./course gradescope week1.zip --chapters 1"
        )
    if file.exists():
        raise Misuse(f"{file} is there already; name a new file")

    course = Course()
    chapters = course.choose(options.chapters)
    tasks = read_weights(options.weights, course, chapters)  # a mistake shows before the upload
    bundle = make_bundle(course, chapters, tasks, options.minutes)
    try:
        file.write_bytes(bundle)
    except OSError as error:
        file.unlink(missing_ok=True)
        raise Failure(f"cannot write {file}: {error.strerror}") from error
    worth = ", ".join(f"{task.exercise.id} for {number(task.points)}" for task in tasks)
    print(f"Wrote {file}, which marks {worth} points.")
    print(f"Set the autograder's points to the total, {number(sum(t.points for t in tasks))}.")
    warn_of_changes(course, bundled_files(course, chapters[-1]))


if __name__ == "__main__":
    run(main)
