"""Chapter 9 stays small enough to read, and what it hands over is what the solutions have."""

import re
from pathlib import Path

from support import gives, text_of
from teaching.manifest import ROOT

CHAPTER, SOLUTIONS = ROOT / "chapters/9-tuned", ROOT / "solutions/9-tuned"


def test_the_last_exercise_needs_at_most_7_files_and_450_lines():
    folders = ("-I", CHAPTER, "-I", ROOT / "common")
    rule = gives(0, "nvcc", "-M", "-arch=sm_90", *folders, SOLUTIONS / "bulk.cu")
    needed = {Path(line.strip(" \\").replace("\\ ", " ")) for line in re.split(" : |\n", rule)[1:]}
    own = [file for file in needed if file.is_relative_to(ROOT) and ".tools" not in file.parts]
    assert {SOLUTIONS / "bulk.cu", CHAPTER / "tuned.h"} < set(own)
    assert len(own) <= 7
    assert sum(text_of(file).count("\n") for file in own) <= 450


def test_the_answers_that_are_handed_over_are_the_solutions():
    solved = text_of(SOLUTIONS / "shared.cu") + text_of(SOLUTIONS / "packed.cu")
    given = text_of(CHAPTER / "after_shared.cuh") + text_of(CHAPTER / "after_packed.cuh")
    definitions = re.findall(r"(?ms)^__device__ inline (.*?^})", given)
    assert len(definitions) == 5
    for definition in definitions:
        assert definition in solved
