"""The package, through its CuPy side, on the simulator and against NumPy."""

import importlib.util
import sys
from types import SimpleNamespace

import calls
import numpy as np
import pytest

from support import BUILD

if not (BUILD / "tests/python/_core.so").exists():
    pytest.skip("on Debian, sudo apt install python3-dev", allow_module_level=True)


@pytest.fixture(scope="module")
def side():
    import simulated_cupy as cupy

    extension = importlib.util.spec_from_file_location("libcompact._core", cupy.EXTENSION)
    sys.modules |= {"cupy": cupy, extension.name: importlib.util.module_from_spec(extension)}
    sys.path.insert(0, str(BUILD / "solutions/libcompact/python"))
    yield SimpleNamespace(
        cupy=cupy,
        package=importlib.import_module("libcompact"),
        upload=lambda values, dtype: cupy.asarray(values.astype(dtype)),
        download=lambda x: x.get() if isinstance(x, cupy.ndarray) else x,
        own=lambda x, dtype: x.get(),
        cannot_compare=(),
    )
    assert cupy.runtime.sim_finding_count() == 0


@pytest.mark.parametrize("dtype", calls.TYPES)
@pytest.mark.parametrize("function", calls.FUNCTIONS)
def test_random_calls(side, function, dtype):
    with np.errstate(over="ignore"):
        calls.check_random_calls(side, function, dtype, trials=8, longest=3000)


@pytest.mark.parametrize("function", calls.FUNCTIONS)
def test_calls_of_many_tiles(side, function):
    calls.check_random_calls(side, function, "float32", trials=6, longest=200_000)


def test_a_graph_takes_only_its_results_from_the_pool(side, monkeypatch):
    """This call needs a mask, a dense copy and scratch, which the pool would take back."""
    strided = side.upload(np.arange(8), "float32")[::2]
    monkeypatch.setattr(side.cupy.stream, "is_capturing", lambda: True)
    side.cupy.allocations.clear()
    kept, count = side.package.select(strided, ">", np.float32(3), size=3)
    pooled = [address for allocator, address in side.cupy.allocations if allocator == "pool"]
    assert pooled == [kept.data.ptr, count.data.ptr]
    assert (kept.get().tolist(), count.get()) == ([4, 6, 0], 2)


@pytest.mark.parametrize("fill", [0, 0.0, -0.0, np.float32(-0.0), np.nan])
def test_padding_has_the_bits_of_the_fill_value(side, fill):
    x = side.upload(np.arange(4), "float32")
    kept, _ = side.package.select(x, ">", 2, size=3, fill_value=fill)
    assert kept.get().tobytes() == np.float32([3, fill, fill]).tobytes()


def test_errors(side):
    calls.check_errors(side)
