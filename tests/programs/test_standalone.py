"""Each standalone.cu builds with the nvcc line at its top, and checks its own result."""

import re
import shutil

import pytest

from support import course, gives, slow, text_of, write
from teaching.manifest import ROOT

ITEMS = 40_003  # several tiles in every chapter, and a ragged last one

# Each leaves the count right, so only a check of the items can notice it.
SABOTAGE = {
    "1-atomic": ("] = in[i];", "] = in[i] | 1;"),
    "4-stable": ("offset + kept.exclusive", "offset + kept.total - 1 - kept.exclusive"),
    "8-look-back": ("kept_lanes & lanes_below_me()", "kept_lanes >> lane >> 1"),
    "9-tuned": ("to[i] = part[i]", "to[i] = part[kept - 1 - i]"),
}
FIRST, *LATER = SABOTAGE
each_chapter = pytest.mark.parametrize(
    "chapter", [FIRST, *(pytest.param(each, marks=slow) for each in LATER)]
)


def source(chapter):
    return ROOT / "solutions" / chapter / "standalone.cu"


@each_chapter
def test_it_builds_alone_and_refuses_bad_arguments(chapter):
    shutil.copy(source(chapter), ".")
    (nvcc_line,) = re.findall(r"^// +(nvcc .*)", text_of("standalone.cu"), re.MULTILINE)
    gives(0, "sh", "-c", nvcc_line).lacks("warning")
    for items in ("", "many", "12x", "-1", 2**30 + 1, 2**64 + 1):
        gives(1, "./select", items).says("ITEMS must be a whole number", f"not '{items}'")
    gives(1, "./select", 8, 101).says("PERCENT_KEPT must be a whole number from 0 to 100")
    gives(1, "./select", 8, 50, 1).says("usage:")


@pytest.mark.parametrize("chapter, arch", [*((each, 75) for each in SABOTAGE), ("9-tuned", 90)])
def test_it_runs_clean_on_the_simulator(chapter, arch):
    course(0, "sim", "--arch", arch, "-o", "select", source(chapter))

    def kept(items, percent, **variables):
        said = gives(0, "./select", items, percent, COURSE_SIM_ARCH=arch, **variables)
        said.says("Matches the CPU").lacks("microseconds", "GB/s")  # the simulator has no clock
        return int(re.search(r"kept (\d+)", said)[1])

    hostile = {"COURSE_SIM_SCHEDULE": "hostile", "COURSE_SIM_SHUFFLE_BLOCKS": 1}
    assert kept(ITEMS, 30, **hostile) / ITEMS == pytest.approx(0.3, abs=0.01)
    assert (kept(0, 50), kept(999, 0), kept(999, 100)) == (0, 0, 999)


@each_chapter
def test_its_check_can_fail(chapter):
    right, wrong = SABOTAGE[chapter]
    write("sabotaged.cu", text_of(source(chapter)).says(right).replace(right, wrong))
    course(1, "sim", "sabotaged.cu", 999).says("MISMATCH")
