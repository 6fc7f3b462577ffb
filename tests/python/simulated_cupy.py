"""As much of CuPy as the package uses, on the simulator's device memory."""

import copy
import ctypes
from contextlib import nullcontext
from types import SimpleNamespace
from unittest.mock import patch

import numpy as np

from support import BUILD

EXTENSION = BUILD / "tests/python/_core.so"
runtime = ctypes.CDLL(EXTENSION)
dtype = np.dtype
allocations = []


class Memory:
    allocator = "pool"

    def __init__(self, size):
        self.address = ctypes.c_void_p()
        assert runtime.cudaMalloc(ctypes.byref(self.address), ctypes.c_size_t(size)) == 0
        assert runtime.cudaMemset(self.address, 0xA5, ctypes.c_size_t(size)) == 0  # As from a pool.
        self.ptr = self.address.value or 0
        allocations.append((self.allocator, self.ptr))

    def __int__(self):
        return self.ptr

    def __del__(self):
        runtime.cudaFree(self.address)


def _copy(to, source, size):
    direction_from_the_addresses = 4
    assert runtime.cudaMemcpy(to, source, ctypes.c_size_t(size), direction_from_the_addresses) == 0


class ndarray:
    """One that is not dense has nothing at its address, as far as the package knows."""

    device, is_turned = nullcontext(), False

    def __init__(self, shape, dtype):
        self.shape, self.ndim, self.dtype = tuple(shape), len(shape), np.dtype(dtype)
        self.itemsize = self.dtype.itemsize
        self.data = self.memory = Memory(int(np.prod(shape)) * self.itemsize)

    def get(self):
        values = np.empty(self.shape, self.dtype, "F" if self.is_turned else "C")
        _copy(ctypes.c_void_p(values.ctypes.data), self.memory.address, values.nbytes)
        return values

    def copy(self, order):
        return asarray(self.get())

    @property
    def flags(self):
        return SimpleNamespace(c_contiguous=self.data is not None)

    @property
    def T(self):
        turned = copy.copy(self)
        turned.shape, turned.is_turned = self.shape[::-1], not self.is_turned
        return turned

    def __iter__(self):
        return map(asarray, self.get())

    def __getitem__(self, index):
        view = asarray(self.get()[index])
        view.data = None
        return view


for _name in ("__lt__", "__le__", "__gt__", "__ge__", "__eq__", "__ne__"):
    setattr(ndarray, _name, lambda x, value, name=_name: asarray(getattr(x.get(), name)(value)))


def asarray(values):
    values = np.array(values, order="C")
    array = ndarray(values.shape, values.dtype)
    _copy(array.memory.address, ctypes.c_void_p(values.ctypes.data), values.nbytes)
    return array


def full(shape, value, dtype):
    return asarray(np.full(shape, value, dtype))


empty = ndarray
stream = SimpleNamespace(ptr=0, is_capturing=lambda: False)
cuda = SimpleNamespace(alloc=Memory, get_current_stream=lambda: stream, malloc_async="stream")
cuda.using_allocator = lambda allocator: patch.object(Memory, "allocator", allocator)
