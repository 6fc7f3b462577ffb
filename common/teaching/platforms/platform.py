"""What the grader needs to know of a learning platform."""

from __future__ import annotations

import csv
import io
import re
from abc import ABC, abstractmethod
from dataclasses import dataclass
from itertools import dropwhile
from pathlib import Path

from teaching.cli import Failure
from teaching.files import File
from teaching.marks import Account, Scheme
from teaching.weights import number


class Gradebook:
    """A CSV file as the platform exports it, or as a spreadsheet saves it again."""

    def __init__(self, path: Path) -> None:
        self.path = path
        try:
            text = path.read_text(encoding="utf-8-sig")
        except UnicodeDecodeError as error:
            raise Failure(f"{path} is not UTF-8 text; save it as CSV UTF-8") from error
        lines = list(dropwhile(lambda line: not line.strip('\n\t ,;"'), io.StringIO(text)))
        separator = max(",;\t", key="".join(lines[:1]).count)
        try:
            rows = csv.reader(lines, delimiter=separator)
            self.columns = [title.strip() for title in next(rows, [])]
            self.rows = [[cell.strip() for cell in row] for row in rows]
        except csv.Error as error:
            raise Failure(f"{path} is not a CSV file: {error}") from error

    def has(self, title: str) -> bool:
        return title.lower() in map(str.lower, self.columns)

    def column(self, title: str) -> list[str]:
        """In any letter case, which platforms change from version to version."""
        if not self.has(title):
            raise Failure(
                f"{self.path} has no column '{title}' in its first row; "
                "export it again, in English, as docs/grading.md describes"
            )
        index = [each.lower() for each in self.columns].index(title.lower())
        return [row[index] if index < len(row) else "" for row in self.rows]

    def by_id(self, ids: str, title: str) -> dict[str, str]:
        """A column, by each student's number in the column `ids`."""
        cells = {}
        for key, cell in zip(self.column(ids), self.column(title)):
            if match := re.fullmatch("(?i)(?:Participant )?([0-9]+)", key):
                if match[1] in cells:
                    raise Failure(f"{self.path} has two rows with the {ids} '{key}'")
                cells[match[1]] = cell
        return cells

    def expect_points(self, points: str, possible: float) -> None:
        exact = re.fullmatch("[0-9]+([.,][0-9]+)?", points)
        if not exact or round(float(points.replace(",", ".")), 2) != round(possible, 2):
            raise Failure(
                f"the assignment is out of '{points}' in {self.path}, and the weights total "
                f"{number(possible)}; change one of the two"
            )


@dataclass(frozen=True)
class Upload:
    account: Account
    file: File  # under the name that the student gave it


class Platform(ABC):
    @abstractmethod
    def recognize(self, file: File) -> Upload | None:
        """A file of a bulk download, if it is named as the platform names them."""

    @abstractmethod
    def names_in(self, gradebook: Gradebook) -> dict[str, str]:
        """Everyone in the class, by the id that a download has for them."""

    @abstractmethod
    def consult(self, gradebook: Gradebook, accounts: list[Account], scheme: Scheme) -> Scheme:
        """Fills in what only the gradebook says of these, whom it lists, and checks the points."""

    @abstractmethod
    def import_rows(self, scheme: Scheme, grades: list[tuple[Account, str]]) -> list[list[str]]:
        """The CSV file that gives these accounts their grades, and changes nothing else."""
