"""Which file is taken as the answer, and which zips are refused. Nothing here is compiled."""

import os
import random
import zipfile
from functools import cache
from pathlib import Path

import pytest

from support import course, exercises, slow, solution, text_of, write, zipped
from teaching import files
from teaching.copied import is_published_solution, pasted_from
from teaching.layout import files_of, lay_out
from teaching.manifest import ROOT, Course
from teaching.stand_ins import BODIES, with_slow_bodies
from teaching.submission import Doubt, NoAnswer, Submission

ATOMIC, WARP = solution("1.2"), solution("2.3")
UNLABELLED = ATOMIC.partition("\n")[2]
STARTER = text_of(ROOT / exercises()["1.2"].starter)
OTHER = {"warp.cu": WARP}
PLACE = "chapters/1-atomic/select.cu"
EARLIER_ZIP = zipped({PLACE: ATOMIC + "int a;"})
COPY = {f"c/{PLACE}": STARTER, f"c/{PLACE}.saved-1": ATOMIC, "c/docs/colab.ipynb": ATOMIC}
the_course = cache(Course)


def found(handed_in, number="1.2", marked=("1.2", "2.3")):
    """The answer's path, or else the outcome and the feedback."""
    for name, content in handed_in.items():
        write(f"in/{name}", content)
    listed = files.files_at(Path("in"))
    submission = Submission(listed, the_course(), [exercises()[each] for each in marked])
    try:
        answer = submission.find(exercises()[number]).answer
        lay_out(files_of(answer, submission.sources, exercises()[number]), Path("tree"))
    except NoAnswer as reason:
        return f"{reason.outcome.value}: {reason.feedback}"
    except Doubt as doubt:
        return f"doubt: {doubt}"
    return str(answer.path)


@pytest.mark.parametrize(
    ("handed_in", "expected"),
    [
        ({"a.cu": f"// Ada\n\n{ATOMIC}", "select.cu": f"/*\nAda\n*/ {WARP}"}, "a.cu"),
        ({"select.cu": f"// Ada\n{STARTER}", "select (1).cu": ATOMIC}, "select (1).cu"),
        ({"select.cu": WARP.partition("\n")[2], "select-2.cu": UNLABELLED}, "select-2.cu"),
        ({"select.cu": ATOMIC, "a.zip": "damaged"}, "select.cu"),
        ({"a.zip": zipped({"select.cu": ATOMIC}), "select.cu": ATOMIC}, "a.zip/select.cu"),
        (
            {"a.zip": zipped({"select.cu": ATOMIC + "int a;"}), "select.cu": ATOMIC},
            "doubt: a.zip/select.cu and select.cu differ",
        ),
        ({"select.cu": "int main;"}, "doubt: select.cu may be"),
        ({"mine.cu": UNLABELLED, "select.cu": STARTER}, "doubt: mine.cu may be"),
        ({"main.c": text_of(ROOT / "chapters/1-atomic/main.c"), **OTHER}, "missing"),
        ({"report.txt": "Ada\nExercise 1.2: it was hard", **OTHER}, "missing"),
        (
            {"a.zip": zipped({"c/chapters/a.md": "", "c/solutions/select.cu": ATOMIC})},
            "doubt: No file",
        ),
        ({"both.cu": WARP + ATOMIC}, "doubt: both.cu may be"),
        ({"select.cu~": ATOMIC, **OTHER}, "doubt: select.cu~ may be"),
        ({"select.cpp": ATOMIC}, "select.cpp"),
        ({"select": ATOMIC}, "select"),
        ({"report.pdf": "%PDF"}, "doubt: No file"),
        ({"select.docx": "PK", **OTHER}, "doubt: select.docx may be"),
        ({"mine.ipynb": repr(ATOMIC), **OTHER}, "doubt: mine.ipynb may be"),
        ({"report.txt": "Exercise 1.2: it was hard"}, "doubt: report.txt may be"),
        ({"new.cu": ATOMIC, "old.cu": ATOMIC + "int a;"}, "doubt: new.cu and old.cu differ"),
        ({"a.cu": f'#include "b.cu"\n{ATOMIC}', "b.cu": "// Exercise 1.2: a part"}, "a.cu"),
        (COPY, "not started"),
        ({"a.zip": zipped(COPY | {"c/handin.zip": EARLIER_ZIP})}, "not started"),
        (COPY | {"c/handin.zip": EARLIER_ZIP}, f"c/handin.zip/{PLACE}"),
        (COPY | {"c/handin.zip": EARLIER_ZIP, f"c/{PLACE}": ATOMIC}, f"c/{PLACE}"),
    ],
)
def test_the_answer_is_found_or_the_doubt_is_named(handed_in, expected):
    assert found(handed_in).startswith(expected)


def test_what_cannot_be_opened_is_not_taken_for_missing(monkeypatch):
    write("in/work/select.cu", ATOMIC)
    with monkeypatch.context() as patch:  # root may read any folder
        patch.setattr(os, "access", lambda path, _: path.name != "work")
        assert found(OTHER).startswith("doubt: work/* is too deep, or may not be read")
    Path("in/work").rename("work")
    Path("in/mine.cu").symlink_to("../work/select.cu")
    assert found(OTHER).startswith("doubt: mine.cu is a link")


def test_a_shared_name_is_enough_if_one_such_exercise_is_marked():
    assert found({"select.cu": "int main;"}, marked=["1.2"]) == "select.cu"


def test_an_ambiguous_file_fails_the_run_and_stays_out_of_the_gradebook():
    write("in/leesam_41_700_mine.c", solution("0.1").partition("\n")[2])
    course(1, "grade", "--chapters=0", "--from=canvas", "in").says("NOT MARKED", "0 of 1 marked")
    text_of("marks/marks.csv").says(",,20,,not marked,")
    text_of("marks/gradebook.csv").lacks("41")


@pytest.mark.parametrize(
    ("content", "method", "reason"),
    [
        ({"/tmp/select.cu": ""}, zipfile.ZIP_STORED, "leaves its folder"),
        ({"C:\\select.cu": ""}, zipfile.ZIP_STORED, "leaves its folder"),
        ({"a\\..\\..\\select.cu": ""}, zipfile.ZIP_STORED, "leaves its folder"),
        ({"zeros": bytes(3 << 20)}, zipfile.ZIP_DEFLATED, "holds over 2 MiB"),
        ({"zeros": bytes(1 << 20)}, zipfile.ZIP_STORED, "is over 1 MiB"),
        (dict.fromkeys(map(str, range(100)), ""), zipfile.ZIP_STORED, "or 100 files"),
        ({}, zipfile.ZIP_BZIP2, "other than deflate"),
        ({"a.h": "", "a.h/b.h": ""}, zipfile.ZIP_STORED, "No file can have the name"),
        ({"a" * 300 + ".h": ""}, zipfile.ZIP_STORED, "No file can have the name"),
    ],
)
def test_a_zip_is_unreadable(content, method, reason, monkeypatch):
    for limit, value in {"MAX_ZIP_MIB": 1, "MAX_UNPACKED_MIB": 2, "MAX_ZIP_FILES": 100}.items():
        monkeypatch.setattr(files, limit, value)
    includes = "".join(f'#include "{name}"\n' for name in content)
    outcome = found({"a.zip": zipped({"select.cu": includes + ATOMIC, **content}, method)})
    assert outcome.startswith("doubt") and reason in outcome


@slow
def test_no_damage_to_a_zip_gets_past_the_reader():
    whole, chance = zipped({"select.cu": ATOMIC}), random.Random(7)
    for _ in range(300):
        damaged = bytearray(whole)
        damaged[chance.choice([*range(-80, 40), len(whole) // 2])] ^= 1 << chance.randrange(8)
        outcome = found({"a.zip": bytes(damaged)})
        assert outcome.startswith(("doubt", "missing")) or (
            text_of(Path("tree", exercises()["1.2"].file)) == ATOMIC
        )


def test_only_a_long_gap_shows_that_the_solution_was_copied():
    exercise = exercises()["1.2"]
    assert is_published_solution("/* Mine */ " + ATOMIC.replace("\n", " // so\r\n"), exercise)
    assert not is_published_solution(ATOMIC.replace("blocks", "grid"), exercise)
    assert not is_published_solution(solution("0.1"), exercises()["0.1"])


def test_a_paste_from_the_course_is_noticed_and_own_work_is_not():
    def origin(number, code, header=b"", name="mine.cuh"):
        answer = {exercises()[number].file: code.encode(), Path(name): header}
        return pasted_from(answer, exercises()[number], the_course())

    library = b"".join(map(Path.read_bytes, ROOT.glob("solutions/libcompact/include/**/*.cuh")))
    assert origin("C.1", library.decode() + solution("C.2")).is_relative_to("solutions/libcompact")
    assert origin("C.1", "int wrapper;", library).is_relative_to("solutions/libcompact")
    assert origin("2.1", solution("2.1")) == Path("common/device/warp.cuh")
    stand_in = with_slow_bodies(Path("common/device/block.cuh"))
    assert origin("3.1", stand_in.decode()) == BODIES
    assert origin("3.2", solution("3.2"), stand_in, "common/device/block.cuh") is None
    for number in ("0.2", "2.3", "3.2", "8.3", "C.2", "D.1"):
        assert origin(number, solution(number)) is None
