"""Release c5e7227 wrote the files in version-2: a hand-in, its marks, and a part with one more."""

import shutil
from pathlib import Path

from support import course, gives, text_of

STORED = Path(__file__).with_name("version-2")


def test_its_hand_in_and_weights_give_its_marks():
    shutil.copy(STORED / "ada.zip", ".")
    course(0, "grade", "--chapters=0", "--seed=5", "--weights", STORED / "weights.txt", "ada.zip")
    gives(0, "diff", STORED / "marks.csv", "marks/marks.csv")


def test_its_part_gives_its_marks_and_an_ambiguous_file_stays_unsettled():
    course(1, "grade", "--merge", STORED)
    unsettled = '"cy",,5.5,,not marked,,not marked,5,"cy"\n'
    assert text_of("marks/marks.csv") == text_of(STORED / "marks.csv") + unsettled
