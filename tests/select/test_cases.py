"""compact-select keeps what NumPy does, byte for byte."""

from pathlib import Path

import pytest

from select_cases import CASES, assert_as_recorded
from support import COMPACT_SELECT, TEST_DATA

# A file that has no case fails.
FILES = sorted({*CASES, *(Path(TEST_DATA).glob("*/*.npy") if TEST_DATA else [])})


@pytest.mark.parametrize("file", FILES, ids=lambda file: file.stem)
def test_a_file(file, on_a_gpu_if_there_is_one):
    small_memory = {"COURSE_BACKEND": "sim", "COURSE_SIM_MEMORY_MIB": 1}
    assert_as_recorded(COMPACT_SELECT, file, **small_memory if file.match("pieces*") else {})
