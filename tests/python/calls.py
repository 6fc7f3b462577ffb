"""Seeded random calls of the package, each held to the framework's own result.

A `side` has the package, `upload(values, dtype)`, `download(array)`, the types that its framework
`cannot_compare`, and `own(array, dtype)`, which gives the array whose methods say what is right.
"""

import operator

import numpy as np
import pytest

INTEGERS = [f"{sign}int{bits}" for sign in ("", "u") for bits in (8, 16, 32, 64)]
TYPES = ["bool", *INTEGERS, "float16", "float32", "float64", "complex64", "complex128"]
COMPARISONS = {"<": operator.lt, "<=": operator.le, ">": operator.gt, ">=": operator.ge}
COMPARISONS |= {"==": operator.eq, "!=": operator.ne}
# In types that round them or cannot hold them, they differ from what they seem.
NUMBERS = [0, 1, 3, -1, 300, 2**24 + 1, 0.1, -0.0, 2.5, 1 + 2**-11 + 2**-30, 1e10, np.inf, np.nan]


class Trial:
    def __init__(self, side, dtype, seed, longest):
        self.side, self.dtype, self.random = side, dtype, np.random.default_rng(seed)
        length = int(self.random.integers(longest >> self.random.integers(12) * (seed % 2)))
        inner = self.pick([(), (), (3,), (2, 5), (1,)])
        self.shape = (length // int(np.prod(inner)), *inner)
        if seed % 8 == 7:
            self.shape = self.pick([(0,), (0, 3), (4, 0), (1,), (3, 9000)])
        self.size = None if seed % 3 == 0 else int(self.random.integers(length * 3 // 2 + 2))
        self.padding = {"size": self.size, "fill_value": self.pick([0, 0, 1])}
        self.x = self.array(self.shape, dtype)

    def pick(self, choices):
        return choices[self.random.integers(len(choices))]

    def array(self, shape, dtype):
        """It has runs. One in three is strided, and one in three starts inside its allocation."""
        choices = [0, 1, 2, 3, 100] + ([] if "uint" in dtype else [-1, -100])
        if "float" in dtype:
            choices += [0.1, -0.0, 2.5, 1 + 2**-10, 2**24, np.inf, -np.inf, np.nan]
        if dtype == "bool":
            choices = self.pick([[0], [1], [0, 1], [0, 1], [0] * 30 + [1]])
        step, start = self.pick([(1, 0), (1, 1), (2, 0)])
        whole = (shape[0] * step + start, *shape[1:])
        values = self.random.choice(choices, int(np.prod(whole)))
        values = values[np.cumsum(self.random.random(values.size) < self.pick([0.01, 0.5, 1])) - 1]
        return self.side.upload(values.reshape(whole), dtype)[start::step]

    def condition(self, may_compare=True):
        """The arguments for it, and the mask that they stand for."""
        if self.pick([True, False]) or not may_compare:
            mask = self.array(self.shape[: self.pick([1, len(self.shape)])], "bool")
            return (mask,), self.side.own(mask, self.dtype)
        test = self.pick(["==", "!="] if "complex" in self.dtype else list(COMPARISONS))
        value = self.pick([0, 1, 3, 300] if self.dtype in self.side.cannot_compare else NUMBERS)
        return (test, value), COMPARISONS[test](self.side.own(self.x, self.dtype), value)

    def agree(self, got, expected, count=None, fill=None):
        got, expected = self.side.download(got), self.side.download(expected)
        if count is not None:
            assert self.side.download(count).tolist() == len(expected)
        if self.size is not None:
            fill = self.padding["fill_value"] if fill is None else fill
            padding = np.full((self.size, *expected.shape[1:]), fill, expected.dtype)
            expected = np.concatenate([expected, padding])[: self.size]
        np.testing.assert_array_equal(got, expected, strict=True)

    def apart(self, result):
        return (result, None) if self.size is None else result

    def select(self):
        by, mask = self.condition()
        got, count = self.apart(self.side.package.select(self.x, *by, **self.padding))
        assert type(got) is type(self.x) and got.dtype == self.x.dtype
        self.agree(got, self.side.own(self.x, self.dtype)[mask], count)

    def select_several(self):
        by, mask = self.condition(self.dtype not in self.side.cannot_compare)
        rows = [(), (0,), (3,)] + ([(9000,)] if np.prod(mask.shape) < 20 else [])
        arrays = [self.x, *(self.array((*mask.shape, *row), "int32") for row in rows if mask.ndim)]
        got, count = self.apart(self.side.package.select(arrays, *by, **self.padding))
        assert len(got) == len(arrays)
        for one, x in zip(got, arrays):
            self.agree(one, self.side.own(x, self.dtype)[mask], count)

    def partition(self):
        by, mask = self.condition()
        kept, rest, *count = self.side.package.partition(self.x, *by, **self.padding)
        assert len(count) == (self.size is not None)
        self.agree(kept, self.side.own(self.x, self.dtype)[mask], *count)
        self.agree(rest, self.side.own(self.x, self.dtype)[~mask])

    def nonzero(self):
        got, count = self.apart(self.side.package.nonzero(self.x, **self.padding))
        expected = self.side.own(self.x, self.dtype).nonzero()
        if isinstance(got, tuple):
            assert len(got) == len(expected)
            for column, right in zip(got, expected):
                self.agree(column, right, count)
        else:
            self.agree(
                got, np.stack(expected, 1) if isinstance(expected, tuple) else expected, count
            )

    def unique_consecutive(self):
        unique = self.side.package.unique_consecutive
        if "complex" in self.dtype:
            with pytest.raises(TypeError, match="cannot compare .*complex"):
                unique(self.x)
            return
        x = self.side.own(self.x, self.dtype)
        if hasattr(x, "unique_consecutive"):
            items, lengths = x.unique_consecutive(return_counts=True)
        else:
            x = self.side.download(x).ravel()
            heads = np.flatnonzero(np.append(True, x[1:] != x[:-1])[: len(x)])
            items, lengths = x[heads], np.diff(heads, append=len(x))
        alone, count = self.apart(unique(self.x, **self.padding))
        self.agree(alone, items, count)
        got = unique(self.x, return_counts=True, **self.padding)
        self.agree(got[0], items, *got[2:])
        self.agree(got[1], lengths, fill=0)


FUNCTIONS = ["select", "select_several", "partition", "nonzero", "unique_consecutive"]


def check_random_calls(side, function, dtype, trials, longest):
    first = sum(map(ord, function + dtype)) * trials
    for seed in range(first, first + trials):
        print("seed", seed)
        getattr(Trial(side, dtype, seed, longest), function)()


def check_errors(side):
    select, x = side.package.select, side.upload(np.zeros((4, 3)), "float32")
    mask = side.upload(np.ones(4), "bool")
    for error, cause, call in [
        (TypeError, "on a GPU, not .*numpy.ndarray", lambda: select(np.zeros(4), mask)),
        (TypeError, "on a GPU, not .*list", lambda: select(x, [True] * 4)),
        (TypeError, "must be Boolean, not .*float32", lambda: select(x, x)),
        (TypeError, "by name", lambda: select(x, mask, 4)),
        (ValueError, "size .* 2.5", lambda: select(x, mask, size=2.5)),
        (ValueError, "size .* '2'", lambda: select(x, mask, size="2")),
        (ValueError, "size .* True", lambda: select(x, mask, size=True)),
        (ValueError, "size .* -1", lambda: select(x, mask, size=-1)),
        (ValueError, "3.* does not fit .*4, 3", lambda: select(x, mask[1:])),
        (ValueError, "4.* does not fit .*3, 3", lambda: select([x, x[1:]], mask)),
        (ValueError, "4, 3.* does not fit .*4", lambda: select(mask, x == 0)),
        (ValueError, "one of < <= > >= == !=", lambda: select(x, "=>", 1)),
        (ValueError, "and then a value", lambda: select(x, ">")),
        (ValueError, "no arrays", lambda: select([], mask)),
    ]:
        with pytest.raises(error, match=cause):
            call()
