"""However a student copy is solved, check, handin and grade give one verdict.

$AGREEMENT_SEED tries other ways, and $AGREEMENT_CHAPTERS names chapters beyond the first five.
"""

import csv
import os
import random
import re
from itertools import cycle

from support import Copy, course, exercises, slow, solution, text_of, write
from teaching.manifest import ROOT

# The course has headers with some of these names, though perhaps not in this copy.
OWN_HEADERS = [
    *("errors.h", "inputs.h", "mine.hh", "helpers", "my part (1).cu", "lib/select.cu"),
    *("../mine.tpp", "../../common/device/mine.cuh"),
]
VERDICT = r"(?m)^  (\w\.\d) .{45} (.*)$"


def with_given_functions(code, copy):
    """It names all that its device headers offer, apart from templates and overloads."""
    headers = (text_of(copy / "common" / name) for name in re.findall(r'"(device/.*?)"', code))
    text = "".join(headers)
    names = re.findall(r"(?<!>\n)__device__ inline \w+ (\w+)\(", text)
    offered = [name for name in names if len(re.findall(rf"__device__ .* {name}\(", text)) == 1]
    return code + "".join(f"typedef decltype(&{name}) uses_{name};\n" for name in offered)


def test_a_students_header_cannot_replace_one_that_a_chapters_header_includes():
    for header in ROOT.glob("chapters/*/*.*h"):
        for name in re.findall(r'#include "([^/]*?)"', text_of(header)):
            assert not (ROOT / "common/host" / name).exists(), f"{header}: write host/{name}"


@slow
def test_one_verdict():
    chance = random.Random(int(os.environ.get("AGREEMENT_SEED", 37)))
    early = f"{chance.randint(0, 2)}-{chance.randint(3, 4)}"
    chapters = f"--chapters={os.environ.get('AGREEMENT_CHAPTERS', early)}"
    course(0, "export", "ada", chapters)
    copy, must_pass = Copy("ada"), []
    # The stand-ins stay unedited, so the grader has the real headers in their place.
    for lanes in copy.root.glob("common/device/lanes.cuh"):
        write(lanes, text_of(lanes) + "__device__ inline void added_by_the_student() {}\n")
    chosen = [each for each in exercises().values() if (copy / each.file).exists()]
    for exercise, name in zip(chosen, cycle(chance.sample(OWN_HEADERS, len(OWN_HEADERS)))):
        threads = chance.choice([128, 512, 1000])
        code = re.sub(r"(?<=enum { BLOCK_THREADS = )\d+(?= })", str(threads), solution(exercise.id))
        code = with_given_functions(code, copy)
        if not exercise.has_levels:  # the capstone must be one file
            write(copy / exercise.file.parent / name, "enum { MY_OWN = 1 };\n")
            code = f'#include "{name}"\n{code}typedef char uses_own[MY_OWN];\n'
        copy.answer(exercise.id, code)
        must_pass += [exercise.id] * ("= 1000" not in code)

    with copy.start("./course", "check") as check:
        checked = dict(re.findall(VERDICT, check.stdout.read()))
    assert len(checked) == len(chosen)
    assert {checked[number].split(",")[0] for number in must_pass} == {"solved"}
    handed_in = dict(re.findall(VERDICT, copy.course(0, "handin")))
    assert handed_in == checked
    course(0, "grade", chapters, "--seed=7", "--weights", write("w", "* 1"), copy / "handin.zip")
    (row,) = csv.DictReader(text_of("marks/marks.csv").splitlines())
    assert {n: row[f"{n} outcome"].replace("passed", "solved") for n in checked} == checked
