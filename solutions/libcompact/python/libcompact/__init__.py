"""Stream compaction for PyTorch tensors and CuPy arrays, on the current stream.

Each function returns what the framework itself would, and so waits for the GPU. With `size`, it
does not wait: each output has that many rows, cut short or padded with `fill_value`, and one more
result follows them, the full count, on the GPU.
"""

from __future__ import annotations

import sys
from typing import Any, TypeVar, overload

from libcompact._operations import INTEGERS

__all__ = ["nonzero", "partition", "select", "unique_consecutive"]

Array = TypeVar("Array")

if "torch" in sys.modules:  # A saved program may need the operators before any call.
    import libcompact._torch  # noqa: F401


@overload
def select(x: Array, by: Any, value: Any = None, *, size: None = None) -> Array: ...
@overload
def select(
    x: Array, by: Any, value: Any = None, *, size: int, fill_value: float = 0
) -> tuple[Array, Any]: ...
def select(
    x: Any, by: Any, value: Any = None, *, size: int | None = None, fill_value: float = 0
) -> Any:
    """`select(x, mask)` is `x[mask]`, and `select(x, ">", t)` is `x[x > t]`.

    `x` may be a tuple or a list of arrays, of which a comparison tests the first.
    """
    several = isinstance(x, (tuple, list))
    results = _filter("select", list(x) if several else [x], by, value, size, fill_value)
    if size is None:
        return tuple(results) if several else results[0]
    return (tuple(results[:-1]) if several else results[0]), results[-1]


def partition(
    x: Array, by: Any, value: Any = None, *, size: int | None = None, fill_value: float = 0
) -> tuple[Array, ...]:
    """`x[mask], x[~mask]`, by a mask or a comparison as in `select`. The count is the first's."""
    return tuple(_filter("partition", [x], by, value, size, fill_value))


def nonzero(x: Any, *, size: int | None = None, fill_value: int = 0) -> Any:
    """The coordinates of the items that are not 0: a matrix in PyTorch, and a tuple in CuPy."""
    framework = _framework_of(x, size)
    key = x if x.dtype in framework.TYPES else framework.COMPARISONS["!="](x, 0)
    results = framework.run("nonzero", (key, "!=", 0, [], size, fill_value))
    return results[0] if size is None else tuple(results)


def unique_consecutive(
    x: Any, *, return_counts: bool = False, size: int | None = None, fill_value: float = 0
) -> Any:
    """The first item of each run of equal items in the flattened `x`, and perhaps its length."""
    framework = _framework_of(x, size)
    if x.dtype not in framework.TYPES:
        raise TypeError(f"unique_consecutive cannot compare {x.dtype}")
    name = "run_lengths" if return_counts else "unique"
    results = framework.run(name, (x, "!=", 0, [], size, fill_value))
    return tuple(results) if len(results) > 1 else results[0]


def _framework_of(x: Any, size: int | None = None) -> Any:
    """Imports neither, since whoever has an array has done so."""
    if size is not None and (type(size) in (bool, float, str) or size < 0):
        raise ValueError(f"size must be an integer from 0 up, not {size!r}")
    if "torch" in sys.modules and isinstance(x, sys.modules["torch"].Tensor):
        import libcompact._torch

        return libcompact._torch
    if "cupy" in sys.modules and isinstance(x, sys.modules["cupy"].ndarray):
        import libcompact._cupy

        return libcompact._cupy
    raise TypeError(f"expected a PyTorch tensor or a CuPy array on a GPU, not {type(x)}")


def _compares_exactly(framework: Any, dtype: Any, value: Any) -> bool:
    """Frameworks differ on numbers that the type cannot hold, so those are left to them."""
    if dtype not in framework.TYPES or dtype == framework.BOOL:
        return False
    if type(value) is float:
        return framework.TYPES[dtype] not in INTEGERS
    least, most = INTEGERS.get(framework.TYPES[dtype], (-(2**24), 2**24))
    return type(value) is int and least <= value <= min(most, 2**63 - 1)


def _filter(
    name: str, arrays: list[Any], by: Any, value: Any, size: int | None, fill_value: float
) -> Any:
    if not arrays:
        raise ValueError("there are no arrays to select from")
    first = arrays[0]
    framework = _framework_of(first, size)
    if isinstance(by, str):
        if by not in (tests := framework.COMPARISONS) or value is None:
            raise ValueError(f"a comparison is one of {' '.join(tests)}, and then a value")
        if len(arrays) == 1 and _compares_exactly(framework, first.dtype, value):
            return framework.run(name, (first, by, value, [], size, fill_value))
        by = tests[by](first, value)
    elif value is not None:
        raise TypeError("a mask takes no value; size must be given by name")
    for other in (by, *arrays):
        if type(other) is not type(first) and _framework_of(other) is not framework:
            raise TypeError("PyTorch tensors and CuPy arrays cannot be mixed")
    if by.dtype != framework.BOOL:
        raise TypeError(f"a mask must be Boolean, not {by.dtype}")
    return framework.run(name, (by, "!=", 0, arrays, size, fill_value))
