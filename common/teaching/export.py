"""./course export: a copy of the course for students, without the answers."""

import shutil
import tempfile
from pathlib import Path

from teaching.cli import Failure, Misuse, Parser, run
from teaching.manifest import ROOT, Chapter, Course
from teaching.pages import mend_page
from teaching.student_copy import base_files, chapter_files, copy_files, keep_originals, write

HERE = Path(__file__).parent


def copy_chapter(chapter: Chapter, copy: Path, hints: int, with_exercises: bool) -> None:
    copy_files(chapter_files(chapter), copy)
    for exercise in chapter.exercises:
        if hints > 0:
            text = (ROOT / exercise.hints).read_text()
            write(copy / exercise.hints, text.partition(f"\n## Hint {hints + 1}")[0])
        if with_exercises:
            shutil.copy(ROOT / exercise.starter, copy / exercise.file)


def stand_ins(last: Chapter) -> list[Path]:
    """One exercise may be handed the answer to another of its chapter. A slow header stands in for
    that until a later chapter is released."""
    return sorted(HERE.glob(f"stand-ins/{last.id}/device/*"))


def write_copy(chapters: list[Chapter], copy: Path, hints: int, add_on: bool) -> None:
    if not add_on:
        copy_files(base_files(), copy)
        readme = (HERE / "README.md.in").read_text().replace("@first@", chapters[0].id)
        write(copy / "README.md", readme.replace("@first_folder@", chapters[0].folder.name))
    for chapter in chapters:
        copy_chapter(chapter, copy, hints, with_exercises=not add_on)
    for header in stand_ins(chapters[-1]):
        shutil.copy(header, copy / "common/device")
    keep_originals(copy)

    files = [path.relative_to(copy) for path in copy.rglob("*")]
    handed_out = {path for file in files + base_files() for path in (file, *file.parents)}
    for page in files:
        if page.suffix == ".md" and page.parts[0] in ("chapters", "docs"):
            mend_page(page, copy, handed_out)


def say_what_is_given_away(chapters: list[Chapter], copy: Path) -> None:
    withheld = {header.name for header in stand_ins(chapters[-1])}
    headers = sorted({path.name for path in copy.glob("common/device/*")} - withheld)
    if headers:
        print(f"It hands over {', '.join(f'device/{name}' for name in headers)}.")
        print("docs/teaching/README.md says which chapters those answer.")
    for chapter in chapters:
        for exercise in chapter.exercises:
            for header in exercise.spoilers:
                if header.parent == chapter.folder:
                    print(f"It gives away exercise {exercise.id}: later exercises need {header}.")


def main() -> None:
    parser = Parser()
    parser.add_argument("folders", nargs="*", type=Path)
    parser.add_argument("--chapters")
    parser.add_argument("--hints", default="2")
    parser.add_argument("--add-on", action="store_true")
    options = parser.parse_args()
    if options.hints not in ("0", "1", "2", "3"):
        raise Misuse(f"--hints takes 0, 1, 2 or 3, not '{options.hints}'")
    if len(options.folders) != 1:
        raise Misuse("name one folder for the copy, as in: ./course export ../students")
    (folder,) = options.folders
    if folder.exists() and (not folder.is_dir() or any(folder.iterdir())):
        raise Misuse(f"{folder} is in use; name a new or empty folder")
    chapters = Course().choose(options.chapters)

    with tempfile.TemporaryDirectory() as scratch:
        copy = Path(scratch, "copy")
        write_copy(chapters, copy, int(options.hints), options.add_on)
        try:
            shutil.copytree(copy, folder, copy_function=shutil.copy, dirs_exist_ok=True)
        except OSError as error:
            raise Failure(f"cannot write all of {folder}: {error}") from error
    names = ", ".join(chapter.id for chapter in chapters)
    print(f"Wrote {folder}. Chapters: {names}. Hints: {options.hints} of each exercise's 3.")
    say_what_is_given_away(chapters, folder)


if __name__ == "__main__":
    run(main)
