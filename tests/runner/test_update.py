"""./course update in a clone. Only the runner is real: nothing here is built."""

import shutil
from pathlib import Path

import pytest

from support import BUILD, commit, git, gives, text_of, write
from teaching.manifest import ROOT

NAMES = ("answer", "deleted", "withdrawn", "untouched")


def release(number):
    for name in NAMES:
        write(f"origin/chapters/{name}.cu", f"// release {number}\n\n\n\nTODO {name} {number}\n")
    if number > 1:
        Path("origin/chapters/withdrawn.cu").unlink()
    commit("origin")


@pytest.mark.parametrize("commits", [False, True])
def test_every_answer_stays_whole_however_often_it_is_used(commits):
    for part in ("common/course", "common/host"):
        shutil.copytree(ROOT / part, Path("origin", part))
    shutil.copy(ROOT / "course", "origin")
    git("origin", "init", "-q")
    release(1)
    git(".", "clone", "-q", "origin", "clone")
    Path("clone/chapters/deleted.cu").unlink()
    withdrawn = write("clone/chapters/withdrawn.cu", "my other answer")

    for number in (2, 3, 3):
        work = f"// release 1\n\n\n\nmy answer {number}\n"
        mine = write("clone/chapters/answer.cu", work), write("clone/chapters/mine.h", "int a;")
        if commits:
            commit("clone")
        release(number)
        gives(0, "clone/course", "update", COURSE_BUILD_DIR=BUILD)
        assert [*map(text_of, mine), text_of(withdrawn)] == [work, "int a;", "my other answer"]
        for name in ("deleted", "untouched"):
            text_of(f"clone/chapters/{name}.cu").says(f"release {number}")
        assert git("clone", "status", "--porcelain") == ""

    shutil.rmtree("origin")
    answer = write("clone/chapters/answer.cu", "offline")
    gives(1, "clone/course", "update", COURSE_BUILD_DIR=BUILD).says("could not get the new release")
    assert text_of(answer) == "offline"
