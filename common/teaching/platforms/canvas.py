"""Canvas, after lib/content_zipper.rb and lib/gradebook_importer.rb in instructure/canvas-lms."""

from __future__ import annotations

import re
from dataclasses import replace
from pathlib import Path

from teaching.cli import Failure
from teaching.files import File
from teaching.marks import Account, Scheme
from teaching.platforms.platform import Gradebook, Platform, Upload
from teaching.weights import number

# As in smithjohn_LATE_1234_56789_select-1.cu. Text and links have no attachment's id.
FILE_NAME = re.compile(
    r"(?P<name>[^ ]*?)(?P<late>_LATE|_late)?_(?P<id>[0-9]+)_"
    r"(?:(?P<attachment>[0-9]+)_(?P<file>.+)|(?:text|link)\.html)"
)
POINTS_ROW = "Points Possible"


class Canvas(Platform):
    def recognize(self, file: File) -> Upload | None:
        match = FILE_NAME.fullmatch(file.path.name)
        if not match:
            return None
        late = "late" if match["late"] else ""
        reply_to = file.path.name if match["attachment"] else ""
        own = File(Path(match["file"] or "entry.html"), file.open, int(match["attachment"] or 0))
        return Upload(Account(match["id"], match["name"] or match["id"], late, reply_to), own)

    def names_in(self, gradebook: Gradebook) -> dict[str, str]:
        return gradebook.by_id("ID", "Student")

    def consult(self, gradebook: Gradebook, accounts: list[Account], scheme: Scheme) -> Scheme:
        names = self.names_in(gradebook)
        for account in accounts:
            account.name = names[account.id]
        titles = [title for title in gradebook.columns if re.search(r" \([0-9]+\)$", title)]
        wanted = [t for t in titles if scheme.assignment in ("", t, t.rpartition(" (")[0])]
        if len(wanted) != 1:
            raise Failure(f"--assignment must name one of {gradebook.path}'s: {'; '.join(titles)}")
        cells = zip(gradebook.rows, gradebook.column(wanted[0]))
        points = [cell for row, cell in cells if POINTS_ROW in row]
        if not points:
            raise Failure(f"{gradebook.path} has lost its row '{POINTS_ROW}'; export it again")
        gradebook.expect_points(points[0], scheme.possible)
        return replace(scheme, assignment=wanted[0])

    def import_rows(self, scheme: Scheme, grades: list[tuple[Account, str]]) -> list[list[str]]:
        title = scheme.assignment or f"Stream compaction {scheme.chapters}"
        return [
            ["Student", "ID", "SIS User ID", "SIS Login ID", "Section", title],
            [POINTS_ROW, "", "", "", "", str(number(scheme.possible))],
            *([account.name, account.id, "", "", "", grade] for account, grade in grades),
        ]
