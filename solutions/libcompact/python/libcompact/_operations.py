"""Allocating an operation's outputs and scratch in the caller's framework, and queueing it.

`framework` is the module _torch or _cupy. Each allocates in stream order, and leaves a graph's
temporaries to that graph, so scratch that a call takes for itself is never in two calls at once.
"""

from __future__ import annotations

import operator
from math import prod
from typing import Any

from libcompact import _core

INTEGERS = {f"int{bits}": (-(2 ** (bits - 1)), 2 ** (bits - 1) - 1) for bits in (8, 16, 32, 64)}
INTEGERS |= {f"uint{bits}": (0, 2**bits - 1) for bits in (8, 16, 32, 64)}
COMPARISONS = {"<": operator.lt, "<=": operator.le, ">": operator.gt, ">=": operator.ge}
COMPARISONS |= {"==": operator.eq, "!=": operator.ne}
NUMPY_TYPES = (*INTEGERS, "float16", "float32", "float64")
# The key, its test and value, the arrays to move, the size or None, and the fill value.
Operands = tuple[Any, str, float, list[Any], Any, float]


def allocate(
    framework: Any, name: str, key: Any, arrays: list[Any], size: int, rest: int, fill: float | None
) -> list[Any]:
    """The outputs, but for the count."""
    new, ndim = framework.new, key.ndim
    if name == "nonzero":  # A column of coordinates is contiguous.
        indices = new(key, (size, 1) if ndim == 1 else (ndim, size), framework.INT64, fill)
        return [indices if ndim == 1 else indices.T]
    outputs = []
    for x in arrays or (key,):
        row = x.shape[ndim:] if x.ndim > ndim else ()
        outputs.append(new(x, (size, *row), x.dtype, fill))
        if name == "partition":
            outputs.append(new(x, (rest, *row), x.dtype, fill))
    if name == "run_lengths":
        outputs.append(new(key, (size,), framework.INT64, None if fill is None else 0))
    return outputs


def run(framework: Any, stream: int, name: str, operands: Operands) -> list[Any]:
    """Moves the rows of `arrays` where `key` is set, or else the items of `key` that pass the test.

    With a size, the last result is the count. A short call's time is mostly Python's, so what can
    be left to the extension is.
    """
    key, test, value, arrays, size, fill_value = operands
    sources = [framework.describe(key)]
    for x in arrays:
        if x.device != key.device:
            raise ValueError(f"the mask is on {key.device}, but an array is on {x.device}")
        sources.append(framework.describe(x))
    kind, address = framework.TYPES[key.dtype], framework.address
    request = name, sources, kind, test, value, stream, framework.take, framework.give_back
    if size is not None:
        size, length = operator.index(size), prod(sources[0][2])
        # The kernel pads with zeros, which -0.0 is not, and only as far as the input's length.
        fill = None if str(fill_value) in ("0", "0.0") and size <= length else fill_value
        outputs = allocate(framework, name, key, arrays, size, size, fill)
        count = framework.new(key, (), framework.INT64, None)
        addresses = [address(x) for x in outputs]
        _core.run(request, addresses, size, size, address(count), False, fill is None)
        return [*outputs, count]

    if name in ("unique", "run_lengths"):  # As in PyTorch, since counting runs takes a whole pass.
        length = prod(key.shape)
        outputs = allocate(framework, name, key, arrays, length, 0, None)
        kept, _ = _core.run(request, [address(x) for x in outputs], length, 0, 0, True, False)
        return [framework.shorten(output, kept) for output in outputs]

    # Counting first gives outputs that hold no more memory than they show.
    kept, rest = _core.run(request, [], 0, 0, 0, True, False)
    outputs = allocate(framework, name, key, arrays, kept, rest, None)
    _core.run(request, [address(x) for x in outputs], kept, rest, 0, False, False)
    return outputs
