"""Moodle, after classes/downloader.php and feedback/{offline,file} in its mod/assign."""

from __future__ import annotations

import re
from dataclasses import replace
from pathlib import Path

from teaching.cli import Failure
from teaching.files import File
from teaching.marks import Account, Scheme
from teaching.platforms.platform import Gradebook, Platform, Upload

# As in John Smith_123_assignsubmission_file/select.cu. A last _ follows before Moodle 4.1, and
# takes the place of the / in a download without folders.
FILE_PATH = re.compile(
    r"(?:.*?/)??(?P<prefix>(?P<name>[^/]+?)_(?P<id>[0-9]+)_assignsubmission)"
    r"_[a-z]+(?:_?/|_)(?P<file>.+)"
)
IDS, LAST_GRADED = "Identifier", "Last modified (grade)"


class Moodle(Platform):
    def recognize(self, file: File) -> Upload | None:
        match = FILE_PATH.fullmatch(str(file.path))
        if not match:
            return None
        account = Account(match["id"], match["name"], "", f"{match['prefix']}_file_feedback.txt")
        return Upload(account, replace(file, path=Path(match["file"])))

    def names_in(self, gradebook: Gradebook) -> dict[str, str]:
        if gradebook.has("Group"):
            raise Failure(f"{gradebook.path} is of a group assignment, which is not supported")
        # Anonymous grading leaves out the names.
        return gradebook.by_id(IDS, "Full name" if gradebook.has("Full name") else IDS)

    def consult(self, gradebook: Gradebook, accounts: list[Account], scheme: Scheme) -> Scheme:
        points, last_graded = (
            gradebook.by_id(IDS, each) for each in ("Maximum grade", LAST_GRADED)
        )
        status = gradebook.by_id(IDS, "Status") if gradebook.has("Status") else {}
        for account in accounts:
            gradebook.expect_points(points[account.id], scheme.possible)
            remarks = re.findall(r"[0-9][^-]* late\b|Draft", status.get(account.id, ""))
            account.late = ", ".join(remarks)
            account.last_graded = last_graded[account.id]
        return scheme

    def import_rows(self, scheme: Scheme, grades: list[tuple[Account, str]]) -> list[list[str]]:
        return [
            [IDS, "Full name", "Grade", LAST_GRADED],
            *([f"Participant {a.id}", a.name, grade, a.last_graded] for a, grade in grades),
        ]
