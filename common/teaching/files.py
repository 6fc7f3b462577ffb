"""A folder or a zip as a list of files. No zip is unpacked, so none can write anywhere."""

import io
import lzma
import os
import stat
import zipfile
import zlib
from collections.abc import Iterator
from dataclasses import dataclass
from functools import partial
from pathlib import Path, PureWindowsPath
from typing import IO, Callable, NoReturn

MAX_DEPTH = 12
MAX_ZIP_MIB = 64
MAX_UNPACKED_MIB = 256
MAX_ZIP_FILES = 20000
NOT_A_FILE = "is a link or the like, and not a file"
# What zipfile raises for a damaged or encrypted file.
READ_ERRORS = (
    *(zipfile.BadZipFile, zlib.error, lzma.LZMAError),
    *(EOFError, OSError, RuntimeError, ValueError),
)


class Unreadable(Exception):
    """Its message is for the student."""


@dataclass(frozen=True)
class File:
    path: Path  # from the top of what was handed in
    open: Callable[[], IO[bytes]]
    upload: int = 0  # a later upload has a higher number, where that is known

    @property
    def is_zip(self) -> bool:
        return self.path.suffix.lower() == ".zip"

    def read(self, most: int) -> bytes:
        try:
            with self.open() as stream:
                return stream.read(most)
        except READ_ERRORS as error:
            raise Unreadable(f"{self.path} cannot be read.") from error


def is_hidden(name: str) -> bool:
    return name.startswith(".") or name == "__MACOSX"


def unopened(path: Path, why: str, upload: int = 0) -> File:
    """It is listed, so that an answer behind it does not count as missing."""

    def refuse() -> NoReturn:
        raise Unreadable(f"{path} {why}.")

    return File(path, refuse, upload)


def walk(top: Path, folder: Path) -> Iterator[File]:
    """Goes in order of name, so that messages can be reproduced. Follows no link."""
    if len(folder.parts) > MAX_DEPTH or not os.access(top / folder, os.R_OK | os.X_OK):
        yield unopened(folder / "*", "is too deep, or may not be read")
        return
    for entry in sorted(each for each in (top / folder).iterdir() if not is_hidden(each.name)):
        path = folder / entry.name
        if entry.is_symlink() or not (entry.is_file() or entry.is_dir()):
            yield unopened(path, NOT_A_FILE)
        elif entry.is_file():
            yield File(path, partial(io.FileIO, entry))
        else:
            yield from walk(top, path)


def files_at(place: Path) -> list[File]:
    """Those in a folder, or else the one file."""
    if place.is_dir():
        return list(walk(place, Path()))
    return [File(Path(place.name), partial(io.FileIO, place))]


def path_of(entry: zipfile.ZipInfo) -> PureWindowsPath:
    """Windows PowerShell writes backslashes, and this kind of path takes either slash."""
    return PureWindowsPath(entry.filename)


def files_in(archive: zipfile.ZipFile, top: Path = Path(), upload: int = 0) -> list[File]:
    def file_of(entry: zipfile.ZipInfo) -> File:
        path = top.joinpath(*path_of(entry).parts)
        if stat.S_ISLNK(entry.external_attr >> 16):
            return unopened(path, NOT_A_FILE, upload)
        if len(path_of(entry).parts) > MAX_DEPTH + 1:
            return unopened(path, "is too deep", upload)
        return File(path, partial(archive.open, entry), upload)

    return [
        file_of(entry)
        for entry in sorted(archive.infolist(), key=path_of)
        if not entry.filename.endswith(("/", "\\"))
        and not any(map(is_hidden, path_of(entry).parts))
    ]


def refuse_excess(entries: list[zipfile.ZipInfo], name: Path) -> None:
    if len(entries) > MAX_ZIP_FILES or sum(e.file_size for e in entries) > MAX_UNPACKED_MIB << 20:
        raise Unreadable(f"{name} holds over {MAX_UNPACKED_MIB} MiB or {MAX_ZIP_FILES} files.")
    for entry in entries:
        if path_of(entry).anchor or ".." in path_of(entry).parts:
            raise Unreadable(f"{name} has a path that leaves its folder: '{entry.filename}'.")
        # zipfile cannot limit what the other methods expand to.
        if entry.compress_type not in (zipfile.ZIP_STORED, zipfile.ZIP_DEFLATED):
            raise Unreadable(f"{name} is compressed by a method other than deflate.")


def open_students_zip(file: File) -> list[File]:
    content = file.read((MAX_ZIP_MIB << 20) + 1)
    if len(content) > MAX_ZIP_MIB << 20:
        raise Unreadable(f"{file.path} is over {MAX_ZIP_MIB} MiB.")
    try:
        archive = zipfile.ZipFile(io.BytesIO(content))
        refuse_excess(archive.infolist(), file.path)
        if damaged := archive.testzip():
            raise zipfile.BadZipFile(damaged)
    except READ_ERRORS as error:
        raise Unreadable(f"{file.path} is damaged, needs a password, or is not a zip.") from error
    return files_in(archive, file.path, file.upload)
