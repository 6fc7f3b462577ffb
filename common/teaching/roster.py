"""Who is in the class, and which files are theirs."""

import os
import re
import zipfile
from contextlib import suppress
from pathlib import Path

from teaching.cli import Failure
from teaching.files import READ_ERRORS, File, Unreadable, files_at, files_in
from teaching.marks import Student
from teaching.platforms import PLATFORMS
from teaching.platforms.platform import Upload
from teaching.results import CLASS_FILES
from teaching.submission import ANSWERS, ARCHIVES

Roster = list[tuple[Student, list[File]]]


def files_named(argument: str) -> list[File]:
    if not os.path.lexists(argument):
        raise Failure(f"cannot read {argument}: it is not there")
    return files_at(Path(argument))


def with_zips_listed(files: list[File]) -> list[File]:
    listed = [file for file in files if not file.is_zip]
    for archive in (file for file in files if file.is_zip):
        # Marking reports a damaged one.
        with suppress(Unreadable, *READ_ERRORS), archive.open() as stream:
            listed += files_in(zipfile.ZipFile(stream))
    return listed


def refuse_download(argument: str, files: list[File], is_whole_class: bool) -> None:
    """A student may well call a file lab_1_2_select.cu, so one such name proves nothing."""
    is_one_upload = Path(argument).is_file() and not files[0].is_zip
    views = (files, with_zips_listed(files))
    for name, platform in PLATFORMS.items():
        for listed in views:
            found = [upload.account for upload in map(platform.recognize, listed) if upload]
            all_fit = 0 < sum(len(account.id) > 1 for account in found) == len(listed)
            has_several = len({a.name for a in found}) > 1 and len({a.id for a in found}) > 1
            if has_several or (all_fit and (is_whole_class or is_one_upload)):
                raise Failure(
                    f"{argument} looks like {name.title()}'s bulk download, or a piece of it, and "
                    f"not like one student's work. Use: ./course grade --from {name} DOWNLOAD"
                )


def identity(student: Student) -> str:
    return student.account.id if student.account else os.path.normpath(student.folder)


def earlier_self(student: Student, known: list[Student]) -> Student | None:
    """By id or folder; or by name, since new work may come in another folder."""
    if same := [each for each in known if identity(each) == identity(student)]:
        return same[0]
    pattern = re.escape(student.name) + r"( \([0-9]+\))?"
    namesakes = [each for each in known if not each.account and re.fullmatch(pattern, each.name)]
    if len(namesakes) > 1:
        folders = " or ".join(each.folder for each in namesakes)
        raise Failure(f"{student.folder} could replace {folders}; put the new work in one of those")
    return namesakes[0] if namesakes else None


def enroll(roster: Roster, known: list[Student]) -> list[Student]:
    """The whole class. Those who are `known` keep their names, their places and their marks.

    Each name becomes that of a folder, on a file system that may ignore case.
    """
    everyone, unmet = {each.name.lower(): each for each in known}, list(known)
    identities = set(map(identity, known))
    for student, _ in sorted(roster, key=lambda each: identity(each[0]) not in identities):
        if earlier := earlier_self(student, unmet):
            unmet.remove(earlier)
            student.name, student.marks = earlier.name, earlier.marks
        wanted, copy = student.name, 1
        while not earlier and student.name.lower() in {"", *CLASS_FILES, *everyone}:
            copy += 1
            student.name = f"{os.fsdecode(os.fsencode(wanted)[:240])} ({copy})"
        everyone[student.name.lower()] = student
    return list(everyone.values())


def from_folders(arguments: list[str]) -> Roster:
    if not arguments:
        raise Failure("name each student's folder or zip, as in: ./course grade class/*")
    roster = []
    for argument in arguments:
        files = files_named(argument)
        refuse_download(argument, files, is_whole_class=len(arguments) == 1)
        place = Path(argument).resolve() if os.path.exists(argument) else Path(argument)
        name = place.stem if place.is_file() and files[0].is_zip else place.name
        roster.append((Student(name, argument), files))
    return roster


def open_download(argument: str) -> list[File]:
    files = files_named(argument)
    if Path(argument).is_dir():
        return files
    try:
        return files_in(zipfile.ZipFile(argument))
    except READ_ERRORS as error:
        raise Failure(f"{argument} is not a whole zip ({error}); download it again") from error


def from_download(name: str, arguments: list[str]) -> Roster:
    if len(arguments) != 1:
        raise Failure(f"--from {name} takes one download: the zip, or the folder that it makes")
    files = open_download(arguments[0])
    uploads: dict[str, list[Upload]] = {}
    for file in files:
        if upload := PLATFORMS[name].recognize(file):
            uploads.setdefault(upload.account.id, []).append(upload)
        elif file.path.suffix and file.path.suffix.lower() in ANSWERS + ARCHIVES:
            others = [other for other in PLATFORMS if PLATFORMS[other].recognize(file)]
            advice = f"use --from {others[0]}" if others else "move it away, or mark it by itself"
            raise Failure(f"{name.title()} does not name a student's file {file.path}; {advice}")
    if not uploads:
        raise Failure(f"{arguments[0]} holds no file that is named as {name.title()} names them")

    roster = []
    for _, own in sorted(uploads.items()):
        # Two downloads that are unpacked into one folder leave earlier uploads there too.
        account = max(own, key=lambda upload: upload.file.upload).account
        roster.append((Student(account.name, arguments[0], account), [each.file for each in own]))
    return sorted(roster, key=lambda each: each[0].name)
