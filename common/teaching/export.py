"""./course export: a copy of the course for students, and a list of the answers that it holds."""

import shutil
from pathlib import Path

from teaching.cli import Failure, Misuse, Parser, run
from teaching.manifest import ROOT, Chapter, Course
from teaching.pages import figures_of, mend_page
from teaching.student_copy import (
    base_files,
    chapter_files,
    place_in_copy,
    read,
    site_files,
    warn_of_changes,
)

STAND_INS = Path("common/teaching/stand-ins/device")
SERVED_BY_STAND_INS = set("23456")  # tests/teaching tries these; later chapters are about speed
EDITABLE = ("chapters/", "common/host/", "common/device/")
INCOMING = Path("chapters/incoming")  # common/cmake/add_on.cmake empties it
PACKAGES = Path("docs/tools/requirements.txt")


class Release:
    """`contents` has each file by the path at which students will find it."""

    def __init__(self, course: Course, chapters: list[Chapter], hints: int, add_on: bool) -> None:
        self.course, self.chapters, self.hints, self.add_on = course, chapters, hints, add_on
        self.contents: dict[Path, bytes] = {}
        self.sources: set[Path] = set()
        self.stand_ins = self._choose_stand_ins()
        if not add_on:
            self._add_base()
        for chapter in chapters:
            self._add_chapter(chapter)
        self._mend_pages()

    def _choose_stand_ins(self) -> set[Path]:
        """A slow header replaces one that answers this release, if it serves all its users."""
        answering = {path for c in self.chapters for each in c.exercises for path in each.spoilers}
        for chapter in self.chapters:
            if chapter.id not in SERVED_BY_STAND_INS:
                answering -= chapter_files(self.course, chapter)
        return {path for path in answering if (ROOT / STAND_INS / path.name).exists()}

    def _add(self, path: Path, source: Path) -> None:
        self.sources.add(source)
        self.contents[place_in_copy(path)] = read(source)

    def _add_base(self) -> None:
        for path in base_files() | site_files():
            self._add(path, path)
        self.contents[PACKAGES] = self.contents[PACKAGES].partition(b"# A student copy")[0]
        first = self.chapters[0]
        readme = read(Path("common/teaching/README.md.in")).decode().replace("@first@", first.id)
        readme = readme.replace("@first_folder@", first.folder.name)
        self.contents[Path("README.md")] = readme.encode()

    def _add_chapter(self, chapter: Chapter) -> None:
        for path in chapter_files(self.course, chapter):
            self._add(path, STAND_INS / path.name if path in self.stand_ins else path)
        for exercise in chapter.exercises:
            if self.hints > 0:
                self._add(exercise.hints, exercise.hints)
                withheld = f"\n## Hint {self.hints + 1}".encode()
                self.contents[exercise.hints] = self.contents[exercise.hints].partition(withheld)[0]
            if not self.add_on:
                self._add(exercise.file, exercise.starter)

    def _mend_pages(self) -> None:
        pages = {
            path: text.decode() for path, text in self.contents.items() if path.suffix == ".md"
        }
        for page, text in pages.items():
            for figure in figures_of(page, text):
                self._add(figure, figure)
        handed_out = {*self.contents, *base_files(), Path("README.md")}
        handed_out |= {path.parent for path in handed_out}
        for page, text in pages.items():
            self.contents[page] = mend_page(page, text, handed_out).encode()

    def write(self, folder: Path) -> None:
        for path, content in self.contents.items():
            places = [path]
            is_editable = str(path).startswith(EDITABLE)
            if self.add_on and is_editable and path.suffix in (".c", ".cu", ".h", ".cuh"):
                places = [INCOMING / (f"{path}.stand-in" if path in self.stand_ins else path)]
            elif path.suffix in (".h", ".cuh") and is_editable:
                places.append("tests/originals" / path)  # for ./course reset
            for place in places:
                (folder / place).parent.mkdir(parents=True, exist_ok=True)
                (folder / place).write_bytes(content)
                if path in self.sources:
                    shutil.copymode(ROOT / path, folder / place)

    def report(self) -> str:
        lines = []
        for exercise in self.course.exercises:
            shown = (*exercise.spoilers, *map(Path, self.course.facts[f"{exercise.id}.giveaways"]))
            if files := ", ".join(
                str(place_in_copy(path)) for path in shown if path in self.sources
            ):
                chosen = any(exercise in chapter.exercises for chapter in self.chapters)
                which = " (in this release)" if chosen else ""
                lines.append(f"It gives away exercise {exercise.id}{which}: see {files}.")
        if self.hints == 3:
            lines.append("Each exercise's third hint is nearly its answer.")
        for header in sorted(self.stand_ins):
            lines.append(f"It has a slow stand-in for {header}, so counts and times are higher.")
        return "\n".join(lines or ["It gives away no exercise."])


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

    course = Course()
    release = Release(course, course.choose(options.chapters), int(options.hints), options.add_on)
    try:
        release.write(folder)
    except OSError as error:
        raise Failure(f"cannot write all of {folder}: {error}") from error
    names = ", ".join(chapter.id for chapter in release.chapters)
    print(f"Wrote {folder}. Chapters: {names}. Hints: {options.hints} of each exercise's 3.")
    print(release.report())
    warn_of_changes(course, release.sources)


if __name__ == "__main__":
    run(main)
