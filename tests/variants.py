"""The entries of tests/mistakes, alternatives and designs. Each says how to change a solution."""

import itertools
import re
import shlex
from functools import cache

from support import exercises, solution, write
from teaching.manifest import ROOT

DESIGNS = ROOT / "tests/designs"
PIECES = (DESIGNS / "pieces.cuh").read_text()  # the judge takes only one file


def sized_designs():
    """An entry for each design as it is, and one for each of its other sizes."""

    def entry(design, suffix, *changes):
        name = f"select/{design.replace('_', '-')}{suffix}"
        lines = (f"=== {name}:", f"from: tests/designs/{design}.cu", *changes)
        return f"designs/C-capstone/{name}", "\n".join(lines)

    yield from (entry(file.stem, "") for file in sorted(DESIGNS.glob("*.cu")))
    for row in (DESIGNS / "sizes.txt").read_text().splitlines()[1:]:
        design, size, constants, _ = map(str.strip, row.split("|"))
        yield entry(design, f"-{size}", f"with: {constants}")


@cache
def entries(kind):
    """The text of each entry, by its name. An empty line separates them."""
    found = {}
    for file in sorted(ROOT.glob(f"tests/{kind}/?-*.txt")):
        for entry in file.read_text().split("\n\n"):
            name = f"{kind}/{file.stem}/{re.match('=== (.*?):', entry)[1]}"
            assert name not in found, f"{name} is there twice"
            found[name] = entry
    return found | dict(sized_designs()) if kind == "designs" else found


def sections_of(entry):
    """Each run of lines with the same first word, as that word and the rest of those lines."""
    lines = (line.partition(" ") for line in entry.splitlines()[1:] if not line.startswith(" "))
    for word, run in itertools.groupby(lines, key=lambda parts: parts[0]):
        yield word, "\n".join(rest for _, _, rest in run)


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
        self.source = ROOT / self.exercise.solution
        self.options = []
        self.expected = ""
        sections = sections_of(entries(kind)[name])
        for word, text in sections:
            if word == "-":
                following, new = next(sections)
                assert following == "+"
                assert self.code.count(text) == 1, f"not in the solution exactly once:\n{text}"
                self.code = self.code.replace(text, new)
            elif word == "from:":
                self.source = ROOT / text
                self.code = self.source.read_text().replace('#include "pieces.cuh"\n', PIECES)
            elif word == "with:":
                for setting in text.split(", "):
                    self.code, count = re.subn(rf"\b{setting.split()[0]} = \d+", setting, self.code)
                    assert count == 1, f"{name} cannot have {setting}"
            elif word == "options:":
                self.options = shlex.split(text)
            else:
                assert word == "says:" and not self.expected, f"{name} has a stray {word}"
                self.expected = text
        assert self.code != solution(self.exercise.id)

    def diagnosis(self):
        """The lines that it must get. @line(TEXT)@ stands for the line of TEXT in the answer."""

        def line_of(marker):
            return str(self.code.count("\n", 0, self.code.index(marker[1])) + 1)

        assert self.expected.strip(), "a mistake must say how it fails, after 'says:'"
        return re.sub(r"@line\(([^@]*)\)@", line_of, self.expected).splitlines()

    def save(self, folder="."):
        return write(f"{folder}/{self.exercise.file.name}", self.code)
