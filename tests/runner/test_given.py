"""The starters and headers as they were given, whatever a learner does before the first build."""

import hashlib
import os
import shutil

import pytest

from support import Copy, commit, course, exercises, git, solution, text_of, write
from teaching.manifest import ORIGINALS, ROOT

SERIAL = exercises()["0.1"]
HEADER = "chapters/0-baseline/baseline.h"


@pytest.fixture
def download(tmp_path):
    copy = Copy.of_the_repo(tmp_path / "download")
    shutil.rmtree(copy / ORIGINALS)
    for folder in [*copy.root.glob("chapters/[!0]-*"), copy / "solutions/libcompact"]:
        shutil.rmtree(folder)  # for a quick configure
    return copy


def test_every_starter_and_header_has_its_digest():
    """Outside CI, a learner may have edited them and added others."""
    files = {ROOT / each.file for each in exercises().values()}
    listed = {
        digests.with_name(name): digest
        for digests in ROOT.glob("*/*/given.sha1")
        for digest, name in map(str.split, text_of(digests).splitlines())
    }
    stale = files - listed.keys()
    if "COURSE_PRISTINE" in os.environ:
        for headers in ("chapters/*/*.*h", "common/host/*.h", "common/device/*.cuh"):
            files |= set(ROOT.glob(headers))
        present = {file: hashlib.sha1(file.read_bytes()).hexdigest() for file in files}
        stale = {file for file, _ in present.items() ^ listed.items()}
    assert not stale, "run: ./course give " + " ".join(str(f.relative_to(ROOT)) for f in stale)


def test_a_clone_with_committed_work_and_no_upstream_has_the_originals(download):
    git(download.root, "init", "-q")
    commit(download.root)
    download.answer("0.1", solution("0.1"))
    write(download / HEADER, "my notes")
    commit(download.root)
    download.course(0, "reset", "0.1")
    assert text_of(download / SERIAL.file) == text_of(ROOT / SERIAL.starter)
    assert text_of(download / HEADER) == text_of(ROOT / ORIGINALS / HEADER)
    git(download.root, "status", "--porcelain").lacks("originals")


def test_a_zip_never_takes_work_for_a_starter_and_keeps_the_others_without_its_build(download):
    answer = download.answer("0.1", solution("0.1"))
    download.course(0, "starters", answer).says("changed before the first build").lacks("0.1 ")
    download.course(1, "reset", "0.1").says(f"from your download to {ORIGINALS / SERIAL.file}")
    download.course(1, "export", "../students").says("the starter of exercise 0.1 is not here")
    assert text_of(answer) == solution("0.1")

    shutil.copy(ROOT / SERIAL.starter, download / ORIGINALS / SERIAL.file)
    download.answer("0.2", solution("0.2"))
    shutil.rmtree(download / "build")
    download.course(0, "reset", "0")
    download.course(1, "check").says("0 of 2 exercises solved").lacks("failed")


def test_an_author_gives_a_new_starter(download):
    new = text_of(ROOT / SERIAL.starter) + "enum { NEW };\n"
    answer = download.answer("0.1", new)
    download.course(0, "give", answer)
    download.answer("0.1", solution("0.1"))
    download.course(0, "reset", "0.1")
    assert text_of(answer) == new
    download.course(2, "give", "chapters/0-baseline/absent.h").says("there is no file")
    download.course(2, "give", "README.md").says("is not a file in a chapter's folder")


@pytest.mark.parametrize("added", ["// Ada\n", "/* Ada\n Lovelace */", "\r\n\t", "\ufeff"])
def test_comments_and_white_space_start_nothing(added):
    untouched = write("a.c", added + text_of(ROOT / SERIAL.starter))
    started = write("b.c", added + solution("0.1"))
    assert course(0, "starters", untouched, started) == "0.1 a.c\n"
