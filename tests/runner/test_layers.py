"""Includes run one way. A module is a header with the source of the same name."""

import graphlib
import re

import pytest

from support import text_of
from teaching.manifest import ROOT


@pytest.mark.parametrize("part", ["common/course", "common/sim", "tests/harness"])
def test_no_module_includes_itself_through_others(part):
    uses = {}
    for file in (ROOT / part).rglob("*.[ch]"):
        module = file.with_suffix("")
        for name in re.findall('#include "(.*)"', text_of(file)):
            places = [(folder / name).resolve() for folder in (file.parent, ROOT / part)]
            header = next((place for place in places if place.exists()), file)
            uses.setdefault(module, set()).update({header.with_suffix("")} - {module})
    assert any(uses.values())
    graphlib.TopologicalSorter(uses).prepare()
