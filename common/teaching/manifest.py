"""The course's chapters and exercises, as the runner reports them."""

from __future__ import annotations

import subprocess
import sys
from dataclasses import dataclass
from pathlib import Path

from teaching.cli import Failure, Misuse

ROOT = Path(__file__).resolve().parents[2]
RUNNER = ("sh", str(ROOT / "course"))


@dataclass(frozen=True)
class Exercise:
    """Its paths start at the course's root."""

    id: str
    title: str
    file: Path
    spoilers: tuple[Path, ...]
    has_levels: bool

    @property
    def chapter(self) -> str:
        return self.id[0]

    @property
    def starter(self) -> Path:
        return "tests" / self.file.parent / "starters" / self.file.name

    @property
    def solution(self) -> Path:
        return Path("solutions", *self.file.parts[1:])

    @property
    def hints(self) -> Path:
        return self.file.parent / "hints" / f"{self.file.stem}.md"


@dataclass(frozen=True)
class Chapter:
    id: str
    title: str
    folder: Path
    exercises: tuple[Exercise, ...]


def ask_runner(*arguments: str | Path) -> str:
    """If the runner fails it has said why, so this only passes on its status."""
    result = subprocess.run([*RUNNER, *arguments], stdout=subprocess.PIPE, text=True, check=False)
    if result.returncode != 0:
        sys.exit(result.returncode)
    return result.stdout


class Course:
    def __init__(self) -> None:
        rows = (line.split(";") for line in ask_runner("manifest").splitlines())
        self.facts = {key: [value for value in values if value] for key, *values in rows}
        self.build = Path(self.fact("build"))
        self.chapters = [self._read_chapter(name) for name in self.facts["chapters"]]
        self.exercises = [each for chapter in self.chapters for each in chapter.exercises]

    def fact(self, key: str) -> str:
        return ";".join(self.facts[key])

    def _read_chapter(self, name: str) -> Chapter:
        folder = Path("chapters", self.fact(f"{name}.folder"))
        exercises = tuple(
            Exercise(
                number,
                self.fact(f"{number}.title"),
                folder / self.fact(f"{number}.file"),
                tuple(map(Path, self.facts[f"{number}.spoilers"])),
                has_levels=bool(self.facts[f"{name}.capstone"]),
            )
            for number in self.facts[f"{name}.exercises"]
        )
        return Chapter(name, self.fact(f"{name}.title"), folder, exercises)

    def choose(self, wanted: str | None, refusal: type[Failure] = Misuse) -> list[Chapter]:
        """The chapters in a list such as 0-4,7, in the course's order; or else all."""
        known = self.facts["chapters"]
        chosen = set()
        for part in known if wanted is None else wanted.upper().split(","):
            first, last = part.split("-", 1) if "-" in part else (part, part)
            if first not in known or last not in known or first > last:
                raise refusal(
                    f"--chapters takes some of {', '.join(known)}, as in 2 or 0-4,7; not '{wanted}'"
                )
            chosen |= {name for name in known if first <= name <= last}
        return [chapter for chapter in self.chapters if chapter.id in chosen]
