"""./course gradescope: a student copy with the grader added, so it has no solutions."""

import io
import zipfile
from pathlib import Path

from teaching.cli import Failure, Misuse, Parser, run
from teaching.manifest import ROOT, Chapter, Course
from teaching.student_copy import base_files, chapter_files, sources_in
from teaching.weights import DEFAULT_WEIGHTS, Task, format_weights, read_weights


def make_bundle(course: Course, chapters: list[Chapter], tasks: list[Task]) -> bytes:
    # An answer may use the device headers, and those of earlier chapters.
    files = {*base_files(), *sources_in("common/teaching"), *sources_in("common/device")}
    for chapter in course.chapters[: course.chapters.index(chapters[-1]) + 1]:
        files.update(chapter_files(chapter))

    content = io.BytesIO()
    with zipfile.ZipFile(content, "w", zipfile.ZIP_DEFLATED, strict_timestamps=False) as bundle:
        for script in sorted(Path(__file__).with_name("autograder").iterdir()):
            text = script.read_text().replace("@chapters@", ",".join(each.id for each in chapters))
            bundle.writestr(zipfile.ZipInfo.from_file(script, script.name), text)
        bundle.writestr("weights.txt", format_weights(tasks))
        for file in sorted(files):
            bundle.write(ROOT / file, "course" / file)
    return content.getvalue()


def main() -> None:
    parser = Parser()
    parser.add_argument("file", nargs="?", type=Path, default=Path())
    parser.add_argument("--chapters")
    parser.add_argument("--weights", type=Path, default=DEFAULT_WEIGHTS)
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
    bundle = make_bundle(course, chapters, tasks)
    try:
        file.write_bytes(bundle)
    except OSError as error:
        file.unlink(missing_ok=True)
        raise Failure(f"cannot write {file}: {error.strerror}") from error
    worth = ", ".join(f"{task.exercise.id} for {task.points:.10g}" for task in tasks)
    print(f"Wrote {file}, which marks {worth} points.")


if __name__ == "__main__":
    run(main)
