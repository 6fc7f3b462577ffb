"""The tables of tests/select, which hold what NumPy keeps of each file."""

import hashlib
import re
from pathlib import Path

from support import BUILD, TEST_DATA, gives_apart, text_of
from teaching.manifest import ROOT


def cases_by_file(table, folder):
    cases = {}
    for line in re.findall(r"(?m)^[^#\n].*", text_of(ROOT / "tests/select" / table)):
        name, expression, result = line.split(" | ")
        cases.setdefault(folder / name, []).append((expression, result))
    return cases


CASES = cases_by_file("generated.txt", BUILD / "tests/select")
if TEST_DATA:
    CASES |= cases_by_file("data.txt", Path(TEST_DATA))


def assert_as_recorded(program, file, **variables):
    """Gives the lines that say where it ran."""
    output, places = Path("out.npy"), set()
    for expression, recorded in CASES[file]:
        output.unlink(missing_ok=True)
        refused = recorded.startswith("error")
        out, err = gives_apart(int(refused), program, file, expression, "-o", output, **variables)
        if refused:
            err = re.sub(r"^The GPU cannot be used.*\n", "", err.replace(f"{file}: ", ""))
            assert err.startswith(recorded)
            assert not output.exists()
        else:
            kept, place = re.match(r"(kept \d+ of \d+)\n(ran on .+)", out).groups()
            assert f"{kept} {hashlib.sha256(output.read_bytes()).hexdigest()[:16]}" == recorded
            places.add(place)
    return places
