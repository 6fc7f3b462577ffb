"""compact-select keeps what NumPy does, byte for byte."""

from pathlib import Path

import pytest

from select_cases import CASES, assert_as_numpy, make_file
from support import COMPACT_SELECT, TEST_DATA

FOUND = Path(TEST_DATA).glob("*/*.npy") if TEST_DATA else []
DATA = [str(file.relative_to(TEST_DATA)) for file in FOUND]


@pytest.mark.parametrize("name", sorted([name for name in CASES if "/" not in name] + DATA))
def test_a_file(name, on_a_gpu_if_there_is_one):
    file, cases = Path(TEST_DATA, name) if name in DATA else make_file(name), CASES[name]
    if name in DATA and not any(refusal for _, refusal in cases):
        cases += [("x!=nan", ""), ("x>0.5", "")]
    small_memory = {"COURSE_BACKEND": "sim", "COURSE_SIM_MEMORY_MIB": 1}
    assert_as_numpy(COMPACT_SELECT, file, cases, **small_memory if "pieces" in name else {})
