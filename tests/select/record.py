"""Fills in a table of cases with NumPy 2's results, for after a case is added.

    python3 tests/select/record.py tests/select/generated.txt build-dev/tests/select

A line is FILE | EXPRESSION | RESULT. Results that start with "error" are written by hand.
In an expression, write | without spaces around it.
"""

import hashlib
import io
import re
import sys
from pathlib import Path
from typing import Any

import numpy as np
from numpy.typing import NDArray


def has_bits(keys: NDArray[Any], mask: int) -> NDArray[np.bool_]:
    bits = keys.view(f"{keys.dtype.str[0]}u{keys.itemsize}")
    mask %= 256**keys.itemsize
    return np.asarray(bits & mask == mask)


def in_numpy(expression: str) -> str:
    """Spells out what NumPy lacks: a chain of comparisons, a mask and a flattened row."""
    key = r"(?<!\w)x(?:\[[^]]+\])?"
    operator = "[<>=!]+"
    chain = rf"([^()]+?{operator})({key})({operator}[^()]+)"
    expression = re.sub(chain, r"(\1\2)&(\2\3)", expression.replace(" ", ""))
    expression = re.sub(rf"({key})&([-\w]+)", r"has_bits(\1,\2)", expression)
    flat_column = r"x.reshape(len(x), np.prod(x.shape[1:], dtype=int))[:, \1]"
    return re.sub(r"x\[(-?\d+)\]", flat_column, expression)


def result(path: Path, expression: str) -> str:
    x = np.load(path)
    names = {"x": x, "np": np, "inf": np.inf, "nan": np.nan, "has_bits": has_bits}
    with np.errstate(all="ignore"):
        mask = eval(in_numpy(expression), names)
    kept = np.ascontiguousarray(x[mask])
    saved = io.BytesIO()
    np.save(saved, kept)
    return f"kept {len(kept)} of {mask.size} {hashlib.sha256(saved.getvalue()).hexdigest()[:16]}"


def recorded(line: str, folder: Path) -> str:
    if not line or line.startswith("#") or "| error" in line:
        return line
    name, expression = (field.strip() for field in line.split(" | ")[:2])
    return f"{name} | {expression} | {result(folder / name, expression)}"


if __name__ == "__main__":
    table, inputs = map(Path, sys.argv[1:])
    table.write_text("".join(recorded(x, inputs) + "\n" for x in table.read_text().splitlines()))
