"""What the package needs of CuPy."""

from __future__ import annotations

import sys
from functools import partial
from operator import attrgetter
from typing import Any

import cupy

from libcompact import _operations

INT64, BOOL = cupy.dtype("int64"), cupy.dtype("bool")
# CuPy compares bfloat16 as float32, unlike the library, so it is not among these.
TYPES = {cupy.dtype(name): name for name in _operations.NUMPY_TYPES} | {BOOL: "uint8"}
address = attrgetter("data.ptr")
give_back = None  # Scratch is freed with its last reference.


def _temporary(make: Any, *arguments: Any) -> Any:
    """The pool would give other arrays what a graph still writes, so a graph allocates its own."""
    if not cupy.cuda.get_current_stream().is_capturing():
        return make(*arguments)
    with cupy.cuda.using_allocator(cupy.cuda.malloc_async):
        return make(*arguments)


COMPARISONS = {test: partial(_temporary, make) for test, make in _operations.COMPARISONS.items()}


def describe(x: Any) -> tuple[Any, int, tuple[int, ...], int]:
    x = x if x.flags.c_contiguous else _temporary(x.copy, "C")
    return x, x.data.ptr, x.shape, x.itemsize


def new(like: Any, shape: tuple[int, ...], dtype: Any, fill: float | None) -> Any:
    return cupy.empty(shape, dtype) if fill is None else cupy.full(shape, fill, dtype)


def shorten(x: Any, length: int) -> Any:
    return x[:length]


def take(size: int, stream: int) -> Any:
    return _temporary(cupy.cuda.alloc, size)


def run(name: str, operands: _operations.Operands) -> Any:
    with operands[0].device:
        this, stream = sys.modules[__name__], cupy.cuda.get_current_stream().ptr
        results = _operations.run(this, stream, name, operands)
    return [tuple(results[0].T), *results[1:]] if name == "nonzero" else results
