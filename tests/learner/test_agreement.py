"""However a student copy is solved, check, handin and grade give one verdict.

$AGREEMENT_SEED tries another range of chapters, and other ways.
"""

import csv
import os
import random
import re
from itertools import cycle

from support import Copy, course, exercises, solution, text_of, write

# The course has headers with some of these names, though perhaps not in this copy.
OWN_HEADERS = [
    *("errors.h", "inputs.h", "mine.hh", "helpers", "my part (1).cu", "lib/select.cu"),
    *("../mine.tpp", "../../common/device/look_back.cuh"),
]


def with_given_functions(code, copy, chance):
    """It names all that a device header offers, and one more that the student has added there."""
    header = copy / "common/device" / chance.choice(re.findall(r'"device/(.*?)"', code))
    write(
        header, text_of(header) + f"__device__ inline void added_{chance.randrange(10**6)}() {{}}\n"
    )
    offered = re.findall(r"__device__ inline \w+ (\w+)\(", text_of(header))
    return code + "".join(f"typedef decltype(&{name}) uses_{name};\n" for name in offered)


def test_one_verdict():
    chance = random.Random(int(os.environ.get("AGREEMENT_SEED", 37)))
    chapters = f"--chapters={chance.randint(0, 2)}-{chance.randint(3, 4)}"
    course(0, "export", "ada", chapters)
    copy, must_pass = Copy("ada"), []
    chosen = [each for each in exercises().values() if (copy / each.file).exists()]
    for exercise, name in zip(chosen, cycle(chance.sample(OWN_HEADERS, len(OWN_HEADERS)))):
        threads = chance.choice([128, 512, 1000])
        code = solution(exercise.id).replace("BLOCK_THREADS = 256", f"BLOCK_THREADS = {threads}")
        code = with_given_functions(code, copy, chance) if '"device/' in code else code
        write(copy / exercise.file.parent / name, "enum { MY_OWN = 1 };\n")
        copy.answer(exercise.id, f'#include "{name}"\n{code}typedef char uses_own[MY_OWN];\n')
        must_pass += [exercise.id] * ("= 1000" not in code)

    with copy.start("./course", "check") as check:
        checked = dict(re.findall(r"(?m)^  (\w\.\d) .* (solved|failed)$", check.stdout.read()))
    assert len(checked) == len(chosen)
    assert {checked[number] for number in must_pass} == {"solved"}
    handed_in = dict(re.findall(r"(?m)^  (\w\.\d) .{45} (.*)$", copy.course(0, "handin")))
    assert handed_in == checked
    course(0, "grade", chapters, "--seed=7", "--weights", write("w", "* 1"), copy / "handin.zip")
    (row,) = csv.DictReader(text_of("marks/marks.csv").splitlines())
    assert {n: row[f"{n} outcome"].replace("passed", "solved") for n in checked} == checked
