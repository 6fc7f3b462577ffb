"""Putting an answer back among its headers, as its author had it, for the judge to compile."""

import errno
import os
import re
from collections.abc import Iterable
from functools import cache
from pathlib import Path

from teaching.copied import code_of
from teaching.manifest import ROOT, Exercise
from teaching.submission import Doubt, Source

BAD_NAME_ERRORS = (errno.EEXIST, errno.EISDIR, errno.ENOTDIR, errno.ENAMETOOLONG)


@cache
def course_headers() -> dict[Path, bytes]:
    paths = [*ROOT.glob("chapters/*/*.*h"), *ROOT.glob("common/host/*.h")]
    paths += ROOT.glob("common/device/*.cuh")
    return {path.relative_to(ROOT): path.read_bytes() for path in paths}


def is_copy_of_common(source: Source, nearby: str) -> bool:
    """Beside the answer, it would be included a second time."""
    given = (course_headers().get(Path(folder, nearby)) for folder in ("common", "common/host"))
    return any(text and code_of(text.decode()) == code_of(source.text) for text in given)


def files_of(answer: Source, sources: Iterable[Source], exercise: Exercise) -> dict[Path, bytes]:
    """The answer and all that it may include, by their places in the course.

    A student's file takes the place of the course's, except the contract, which the check shares.
    """
    folder, files = exercise.file.parent, dict(course_headers())
    starter = (ROOT / exercise.starter).read_text()
    contracts = {folder / name for name in re.findall(r'"(\w+\.h)"', starter)} & files.keys()
    for source in sorted(
        sources, key=lambda each: (each.upload, each.path.name == each.first_name)
    ):
        for name in (source.first_name, source.path.name):
            nearby = os.path.relpath(source.path.with_name(name), answer.path.parent)
            place = Path(os.path.normpath(folder / nearby))
            if not (
                place in contracts or place.parts[0] == ".." or is_copy_of_common(source, nearby)
            ):
                files[place] = source.content

    files[exercise.file] = answer.content
    reached = [exercise.file]
    for place in reached:  # it grows meanwhile
        names = set(re.split('["<>/]', files[place].decode(errors="surrogateescape")))
        reached += [other for other in files if other.name in names and other not in reached]
    return {place: files[place] for place in reached}


def lay_out(files: dict[Path, bytes], tree: Path) -> None:
    for place, content in files.items():
        try:
            (tree / place).parent.mkdir(parents=True, exist_ok=True)
            (tree / place).write_bytes(content)
        except OSError as error:
            if error.errno not in BAD_NAME_ERRORS:
                raise
            raise Doubt(f"No file can have the name {place}.") from error
