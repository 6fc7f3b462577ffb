"""Writing students' text where it can do no harm, and files so that no work is lost."""

import csv
import itertools
import re
from collections.abc import Iterable, Sequence
from pathlib import Path


def plain(text: str) -> str:
    """Without what a terminal would obey, or what was not UTF-8."""
    return re.sub("[\0-\x08\x0b-\x1f\x7f-\x9f\ud800-\udfff]", "\ufffd", text.replace("\r", ""))


def cell(text: str) -> str:
    """On one line, and never a formula to a spreadsheet."""
    text = plain(re.sub("[\r\n\t]", " ", text))
    return f"'{text}" if text.lstrip().startswith(tuple("=+-@")) else text


def write_csv(path: Path, rows: Iterable[Sequence[str]]) -> None:
    with path.open("w", newline="") as file:
        csv.writer(file, quoting=csv.QUOTE_ALL).writerows(map(cell, row) for row in rows)


def replace_file(path: Path, text: str) -> None:
    """In one step, so that an interruption leaves one version or the other."""
    draft = path.with_name(f".{path.name}.part")
    draft.write_text(text)
    draft.replace(path)


def keep_aside(path: Path) -> None:
    """For a file that is about to be written anew, and may have been changed by hand."""
    if path.exists():
        names = (path.with_name(f"{path.name}.saved-{number}") for number in itertools.count(1))
        saved = path.rename(next(name for name in names if not name.exists()))
        print(plain(f"The earlier {path.name} is now {saved}: carry over any changes of yours."))


def make_private_folder(folder: Path) -> None:
    """Git ignores it, in whichever repository it is."""
    folder.mkdir(parents=True, exist_ok=True)
    if not (folder / ".gitignore").exists():
        (folder / ".gitignore").write_text("*\n")
