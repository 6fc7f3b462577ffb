"""compact-select against NumPy, on the files and expressions of select/cases.txt."""

import io
import re
from collections import defaultdict
from pathlib import Path

import numpy as np

from support import gives_apart, text_of

CASES = defaultdict(list)
for line in re.findall(r"(?m)^[^#\n].*", text_of(Path(__file__).parent / "select/cases.txt")):
    name, expression, *refusal = line.split(" | ")
    CASES[name].append((expression, "".join(refusal)))

# Any other file is named after its type.
TYPES_AND_SHAPES = {
    "big-endian-int16": (">i2", (331, 3, 1)),
    "big-endian-float64": (">f8", (331, 3, 1)),
    "long-rows": ("u1", (7, 70001, 1)),
    "no-rows": ("f4", (0, 5, 1)),
    "empty-rows": ("f4", (5, 0, 1)),
    "pieces": (">i8", (50001, 3, 1)),
    "pieces-of-a-row": ("i8", (2, 50000, 1)),
    "table": ("f4", (200, 5)),
    "image": ("u1", (20, 7, 4)),
}
# For each size, the bits near which comparisons go wrong: zero, the sign, two small integers,
# infinity of both signs, the float nearest 3.7, and where integers outgrow a float's precision.
LANDMARKS = {
    1: [0, 0x80, 3, 44],
    2: [0, 0x8000, 3, 300, 0x7C00, 0xFC00, 0x4366, 0x6800],
    4: [0, 1 << 31, 3, 300, 0x7F800000, 0xFF800000, 0x406CCCCD, 0x4B800000],
    8: [0, 1 << 63, 3, 300, 0x7FF << 52, 0xFFF << 52, 0x400D99999999999A, 1 << 53],
}


def make_file(name):
    """Half of its elements are arbitrary, and half are within 1 of a landmark."""
    stem, chance = Path(name).stem, np.random.default_rng(1)
    kind, shape = TYPES_AND_SHAPES.get(stem, (stem, (331, 3, 1)))
    kind = np.dtype(kind)
    marks = chance.choice(np.array(LANDMARKS[kind.itemsize], "u8"), shape)
    near = marks + chance.integers(3, size=shape, dtype="u8") - 1
    arbitrary = chance.integers(2**64, size=shape, dtype="u8")
    bits = np.where(chance.random(shape) < 0.5, near, arbitrary)
    np.save(name, bits.astype(f"{kind.byteorder}u{kind.itemsize}").view(kind))
    return Path(name)


def has_bits(keys, mask):
    bits = keys.view(f"{keys.dtype.str[0]}u{keys.itemsize}")
    mask %= 256**keys.itemsize
    return np.asarray(bits & mask == mask)


def in_numpy(expression):
    """Spells out what NumPy lacks: chained comparisons, leading zeros, a mask, a flattened row."""
    key = r"(?<!\w)x(?:\[[^]]+\])?"
    operator = "[<>=!]+"
    chain = rf"([^()]+?{operator})({key})({operator}[^()]+)"
    expression = re.sub(chain, r"(\1\2)&(\2\3)", "".join(expression.split()))
    expression = re.sub(r"(?<![\w.])0+(?=\d)", "", expression)
    expression = re.sub(rf"({key})&([-\w]+)", r"has_bits(\1,\2)", expression)
    flat_column = r"x.reshape(len(x), np.prod(x.shape[1:], dtype=int))[:, \1]"
    return re.sub(r"x\[(-?\w+)\]", flat_column, expression)


def numpys_result(file, expression):
    x = np.load(file)
    names = {"x": x, "np": np, "numpy": np, "inf": np.inf, "nan": np.nan, "NaN": np.nan}
    with np.errstate(all="ignore"):
        mask = eval(in_numpy(expression), names, {"has_bits": has_bits})
    kept, saved = np.ascontiguousarray(x[mask]), io.BytesIO()
    np.save(saved, kept)
    return f"kept {len(kept)} of {mask.size}", saved.getvalue()


def assert_as_numpy(program, file, cases, **variables):
    """Gives the lines that say where it ran."""
    output, places = Path("out.npy"), set()
    for expression, refusal in cases:
        output.unlink(missing_ok=True)
        status = 1 if refusal else 0
        out, err = gives_apart(status, program, file, expression, "-o", output, **variables)
        if refusal:
            err = re.sub(r"^The GPU cannot be used.*\n", "", err.replace(f"{file}: ", ""))
            assert err.startswith(refusal)
            assert not output.exists()
        else:
            kept, place = re.match(r"(kept \d+ of \d+)\n(ran on .+)", out).groups()
            assert (kept, output.read_bytes()) == numpys_result(file, expression)
            places.add(place)
    return places
