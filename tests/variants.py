"""The entries of tests/mistakes, alternatives and levels. Each says how to change a solution."""

import re
import shlex
from functools import cache

from support import exercises, solution, write
from teaching.manifest import ROOT


@cache
def entries(kind):
    """The text of each entry, by its name. An empty line and `=== STEM/NAME:` begin one."""
    found = {}
    for file in sorted(ROOT.glob(f"tests/{kind}/?-*.txt")):
        for entry in ("\n\n" + file.read_text().removesuffix("\n")).split("\n\n=== ")[1:]:
            name = f"{kind}/{file.stem}/{entry.partition(':')[0]}"
            assert name not in found, f"{name} is there twice"
            assert "\n=== " not in entry, f"an empty line must follow {name}"
            found[name] = entry
    return found


class Variant:
    def __init__(self, name):
        """`name` is as in mistakes/1-atomic/select/no-atomic."""
        self.name = name
        kind, folder, stem, _ = name.split("/")
        self.is_right = kind == "alternatives"
        (self.exercise,) = (
            each
            for each in exercises().values()
            if (each.file.parent.name, each.file.stem) == (folder, stem)
        )
        self.code = solution(self.exercise.id)
        self.options = []
        self.expected = ""
        sections = (
            re.fullmatch(r"(\w+)\s?(.*)", part, re.DOTALL).groups()
            for part in entries(kind)[name].split("\n--- ")[1:]
        )
        for heading, body in sections:
            if heading == "replace":
                following, new = next(sections)
                assert following == "with"
                assert self.code.count(body) == 1, f"not in the solution exactly once:\n{body}"
                self.code = self.code.replace(body, new)
            elif heading == "from":
                self.code = (ROOT / body).read_text()
            elif heading == "options":
                self.options = shlex.split(body)
            else:
                assert heading == "expect"
                self.expected = body
        assert self.code != solution(self.exercise.id)

    def diagnosis(self):
        """The lines that it must get. @line(TEXT)@ stands for the line of TEXT in the answer."""

        def line_of(marker):
            return str(self.code.count("\n", 0, self.code.index(marker[1])) + 1)

        assert self.expected.strip(), "a mistake must say how it fails, under '--- expect'"
        return re.sub(r"@line\(([^@]*)\)@", line_of, self.expected).splitlines()

    def save(self, folder="."):
        return write(f"{folder}/{self.exercise.file.name}", self.code)
