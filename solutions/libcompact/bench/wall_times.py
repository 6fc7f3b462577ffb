"""Times the installed package against PyTorch and CuPy, by wall time per call, with half kept."""

import timeit
from statistics import median
from typing import Any

import cupy
import torch

import libcompact

POWERS, ROUNDS = (12, 20, 23, 27), 9
# The framework's way, and the package's. `cx` and `cmask` are CuPy's.
CASES = [
    ("x[mask]", "select(x, mask)"),
    ("x[x > 0]", "select(x, '>', 0)"),
    ("leaf[mask]", "select(leaf, mask)"),
    ("rows[keep]", "select(rows, keep)"),
    ("x[mask], runs[mask]", "select((x, runs), mask)"),
    ("x[mask], x[~mask]", "partition(x, mask)"),
    ("mask.nonzero()", "nonzero(mask)"),
    ("half.nonzero()", "nonzero(half)"),
    ("grid.nonzero()", "nonzero(grid)"),
    ("runs.unique_consecutive()", "unique_consecutive(runs)"),
    ("runs.unique_consecutive(return_counts=True)", "unique_consecutive(runs, return_counts=True)"),
    ("cx[cmask]", "select(cx, cmask)"),
]


def inputs(n: int) -> dict[str, Any]:
    x = torch.randn(n, device="cuda")
    mask = x > 0
    arrays = {
        "n": n,
        "x": x,
        "mask": mask,
        "half": x * mask,
        "runs": (mask.cumsum(0) % 1000).float(),
    }
    arrays["leaf"] = x.detach().requires_grad_()
    arrays |= {"rows": x.view(-1, 256), "keep": mask[: n // 256], "grid": mask.view(-1, 256)}
    return arrays | {"cx": cupy.from_dlpack(x), "cmask": cupy.from_dlpack(mask), **vars(libcompact)}


def when_finished() -> float:
    torch.cuda.synchronize()
    return timeit.default_timer()


def microseconds(statement: str, names: dict[str, Any]) -> float:
    calls = 10 if names["n"] > 2**23 else 300
    timer = timeit.Timer(statement, timer=when_finished, globals=names)
    return 1e6 * timer.timeit(calls) / calls


def cell(ways: list[str], names: dict[str, Any]) -> str:
    """The ways take turns, since the host's speed drifts. The first round is a warm-up."""
    rounds = [[microseconds(way, names) for way in ways] for _ in range(1 + ROUNDS)]
    return " / ".join(f"{median(times[1:]):,.1f}" for times in zip(*rounds))


torch.manual_seed(1)
all_inputs = [inputs(2**power) for power in POWERS]
print(f"| {torch.cuda.get_device_name()} |", *(f"2^{power} |" for power in POWERS))
print("|---|" + "--:|" * len(POWERS))
for theirs, ours in CASES:
    padded = f"{ours[:-1]}, size={'n // 256' if 'rows' in ours else 'n'})"
    print(f"| `{theirs}` |", *(f"{cell([theirs, ours, padded], each)} |" for each in all_inputs))
