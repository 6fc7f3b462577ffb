"""No copy holds an answer to its last chapter. tests/learner works through a copy."""

import difflib
import re
from pathlib import Path

import pytest

from support import course, exercises, solution, text_of
from teaching.manifest import ROOT

INSTRUCTORS = {"solutions", "mistakes", "alternatives", "teaching", ".git"}
LEADS_ASTRAY = (
    r"\]\([./]*solutions/|## Hint 3|walk-through \(not in|you came to"
    r"|\./course (demo|[a-z]+ . --solution)"
)
ANSWERING_HEADERS = {"2": "warp.cuh", "3": "block.cuh", "8": "look_back.cuh"}


def squeeze(text):
    return re.sub(r"//.*|\s", "", text)


def filled_gaps(exercise):
    """Those of three or more lines."""
    lines = solution(exercise.id).splitlines()
    matcher = difflib.SequenceMatcher(None, text_of(ROOT / exercise.starter).splitlines(), lines)
    gaps = [lines[start:end] for kind, *_, start, end in matcher.get_opcodes() if kind != "equal"]
    return [code for gap in gaps if len(gap) >= 3 and len(code := squeeze("\n".join(gap))) >= 40]


@pytest.mark.parametrize("last", sorted({each.chapter for each in exercises().values()}))
def test_a_copy_holds_no_answer(last):
    said = course(0, "export", "copy", "--chapters", f"0-{last}")
    files = [path for path in Path("copy").rglob("*") if path.is_file()]
    everything = squeeze("".join(map(text_of, files)))
    answers = [
        gap
        for each in exercises().values()
        if each.chapter == last and f"gives away exercise {each.id}:" not in said
        for gap in filled_gaps(each)
    ]
    assert answers
    assert not [answer for answer in answers if answer in everything]
    assert not [file for file in files if INSTRUCTORS & set(file.parts)]
    assert not [f for f in files if f.suffix == ".md" and re.search(LEADS_ASTRAY, text_of(f))]
    for chapter, name in ANSWERING_HEADERS.items():
        header = Path("copy/common/device", name)
        is_real = header.exists() and text_of(header) == text_of(ROOT / "common/device" / name)
        assert not is_real or chapter < last
    if last == "3":
        assert text_of("copy/common/device/warp.cuh") == text_of(ROOT / "common/device/warp.cuh")


def test_it_names_each_header_that_gives_an_answer_away():
    course(0, "export", "copy", "--chapters", "8,9").says(
        "8-look-back/kernels.cuh", "after_shared.cuh"
    )


def test_options():
    course(0, "export", "none", "--chapters=1", "--hints", "0")
    assert not Path("none/chapters/1-atomic/hints").exists()
    assert not Path("none/chapters/0-baseline").exists()
    assert Path("none/docs/figures/1-atomic.svg").exists()
    course(2, "export", "none").says("none is in use")
    for bad in ("--chapters 10", "--chapters 1-0", "--chapters", "--hints 4", "--colour", "other"):
        course(2, "export", "refused", *bad.split())
        assert not Path("refused").exists()
