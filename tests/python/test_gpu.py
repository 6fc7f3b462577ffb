"""The package on a GPU, against PyTorch and CuPy: the installed one, or else the build's."""

import importlib
import sys
from concurrent.futures import ThreadPoolExecutor
from types import SimpleNamespace

import calls
import numpy as np
import pytest

from support import BUILD, gives
from teaching.manifest import ROOT

torch = pytest.importorskip("torch", reason="it needs PyTorch, CuPy and a GPU")
cupy = pytest.importorskip("cupy", reason="it needs CuPy too")
if not torch.cuda.is_available():
    pytest.skip("there is no GPU", allow_module_level=True)
sys.path.append(str(BUILD / "solutions/libcompact/python"))
libcompact = importlib.import_module("libcompact")

BARELY_IN_TORCH = ("uint16", "uint32", "uint64")  # It can neither compare nor index these.


def from_torch(x):
    if isinstance(x, np.ndarray):
        return x
    return (x.float() if x.dtype == torch.bfloat16 else x).cpu().numpy()


SIDES = {
    "torch": SimpleNamespace(
        package=libcompact,
        upload=lambda values, dtype: torch.tensor(values).to(getattr(torch, dtype)).cuda(),
        download=from_torch,
        own=lambda x, dtype: from_torch(x) if dtype in BARELY_IN_TORCH else x,
        cannot_compare=BARELY_IN_TORCH,
    ),
    "cupy": SimpleNamespace(
        package=libcompact,
        upload=lambda values, dtype: cupy.asarray(values.astype(dtype)),
        download=cupy.asnumpy,
        own=lambda x, dtype: x,
        cannot_compare=(),
    ),
}


@pytest.fixture
def x():
    torch.manual_seed(1)
    return torch.randn(5000, 3, device="cuda")


@pytest.mark.parametrize("function", calls.FUNCTIONS)
@pytest.mark.parametrize(
    ("name", "dtype"), [("torch", "bfloat16"), *((n, t) for n in SIDES for t in calls.TYPES)]
)
def test_random_calls(name, dtype, function):
    calls.check_random_calls(SIDES[name], function, dtype, trials=24, longest=100_000)
    calls.check_random_calls(SIDES[name], function, dtype, trials=2, longest=4_000_000)


@pytest.mark.parametrize("name", SIDES)
def test_errors(name):
    calls.check_errors(SIDES[name])


def test_tensors_that_are_refused(x):
    with pytest.raises(ValueError, match="is on cpu, but libcompact needs a CUDA GPU"):
        libcompact.select(x, (x > 0).cpu())
    with pytest.raises(ValueError, match="mask is on cuda:0, but an array is on cpu"):
        libcompact.select(x.cpu(), x > 0)
    with pytest.raises(TypeError, match="cannot be mixed"):
        libcompact.select(x, cupy.asarray(x > 0))
    with pytest.raises(TypeError, match="dense tensor, not torch.sparse_coo"):
        libcompact.select(x.to_sparse(), x > 0)


def test_unusual_tensors(x):
    one, turned, lazy = x[0, 0], x.t(), torch.view_as_complex(x[:, :2].contiguous()).conj()
    for array, mask in [(one, one < 9), (x, one < 9), (turned, turned > 0), (lazy, x[:, 0] > 0)]:
        assert torch.equal(libcompact.select(array, mask), array[mask])
        assert torch.equal(libcompact.nonzero(array), array.nonzero())
    assert torch.equal(libcompact.select(x, ">", 0, size=np.int64(3))[0], x[x > 0][:3])
    assert torch.equal(libcompact.select(x, ">", x.mean()), x[x > x.mean()])
    assert libcompact.select(x, ">", 3).untyped_storage().nbytes() == 4 * (x > 3).sum()


@pytest.mark.parametrize("convert", [torch.as_tensor, cupy.asarray])
def test_more_than_2_to_the_31_items(convert):
    """PyTorch is asked about each half."""
    x = torch.randint(0, 100, (2**31 + 2**25 + 2,), dtype=torch.uint8, device="cuda")
    halves, ours = x.view(2, -1), convert(x)
    halves[0, -1], halves[1, 0] = 0, 1

    def check(got, of_half):
        assert torch.equal(torch.as_tensor(got), torch.cat([of_half(half) for half in halves]))

    check(libcompact.select(ours, ">", 0), lambda half: half[half > 0])
    check(libcompact.select(ours, ours > 0), lambda half: half[half > 0])
    check(libcompact.partition(ours, "==", 0)[1], lambda half: half[half > 0])
    indices = libcompact.nonzero(ours == 0)
    indices = indices[0] if isinstance(indices, tuple) else indices[:, 0]
    check(indices, lambda half: (half == 0).nonzero()[:, 0] + half.storage_offset())
    items, lengths = libcompact.unique_consecutive(convert(x > 0), return_counts=True)
    check(items, lambda half: (half > 0).unique_consecutive())
    check(lengths, lambda half: (half > 0).unique_consecutive(return_counts=True)[1])
    check(libcompact.unique_consecutive(ours), torch.unique_consecutive)
    del indices, items, lengths
    torch.cuda.empty_cache()
    cupy.get_default_memory_pool().free_all_blocks()


@pytest.mark.parametrize("size", [None, 10, 20000])
def test_opcheck(x, size):
    operators, mask, rows = torch.ops.libcompact, x[:, 0] > 0, x.clone().requires_grad_()
    for operator, *arguments in [
        (operators.select, mask, "!=", 0, [rows, x.long()]),
        (operators.select, rows, ">", 0.5, []),
        (operators.partition, mask, "!=", 0, [rows]),
        (operators.nonzero, x > 0, "!=", 0, []),
        (operators.unique, x.int(), "!=", 0, []),
        (operators.run_lengths, x.int(), "!=", 0, []),
    ]:
        torch.library.opcheck(operator.default, (*arguments, size, 0))


@pytest.mark.parametrize("size", [None, 0, 3, 30])
def test_gradients(x, size):
    x, mask = x[:8].double().requires_grad_(), x[:8, 0] > 0
    for call in [
        lambda x: libcompact.select(x, ">", 0, size=size),
        lambda x: libcompact.select(x, mask, size=size, fill_value=1),
        lambda x: libcompact.select((mask, 2 * x), mask, size=size or 1)[0][1],
        lambda x: libcompact.partition(x, mask, size=size),
    ]:
        assert torch.autograd.gradcheck(call, x)


def test_a_parameter_has_a_gradient(x):
    weights = torch.nn.Parameter(x)
    libcompact.select(weights, ">", 0).sum().backward()
    assert torch.equal(weights.grad, (x > 0).float())


def test_unique_has_no_gradient(x):
    with pytest.raises(NotImplementedError, match="no gradient"):
        libcompact.unique_consecutive(x.requires_grad_()).sum().backward()


@pytest.mark.parametrize("wrap", [lambda call: call, torch.compile], ids=["eager", "compiled"])
def test_a_tangent_is_not_dropped_in_silence(x, wrap):
    def total(x):
        return libcompact.select(x, ">", 0, size=9)[0].sum()

    def dual(x):
        with torch.autograd.forward_ad.dual_level():
            return total(torch.autograd.forward_ad.make_dual(x, x))

    func = torch.func
    for call in [dual, lambda x: func.jvp(total, (x,), (x,)), func.grad(total), func.vmap(total)]:
        torch.compiler.reset()
        with pytest.raises(NotImplementedError, match="neither forward mode nor torch.func"):
            wrap(call)(x)


def everything(x, size=None):
    return [
        libcompact.select(x, ">", 0.5, size=size),
        libcompact.select((x, x + 1), x[:, 0] > 0, size=size),
        libcompact.partition(x, "<", 0, size=size),
        libcompact.nonzero(x > 1, size=size),
        libcompact.unique_consecutive(x.int(), return_counts=True, size=size),
    ]


@pytest.mark.parametrize(
    ("size", "options"),
    [(None, {}), (999, {}), (999, {"dynamic": True}), (999, {"mode": "reduce-overhead"})],
)
def test_compile(x, size, options):
    torch.compiler.reset()
    compiled = torch.compile(everything, fullgraph=True, **options)
    for _ in range(4):
        torch.testing.assert_close(compiled(x.normal_(), size), everything(x, size), rtol=0, atol=0)


def test_a_first_call_may_be_compiled_or_captured():
    start = "import libcompact, torch; x = torch.arange(9., device='cuda').requires_grad_()\n"
    compiled = """def total(x): return libcompact.select(x, '>', 5, size=4)[0].sum()
torch.compile(total, fullgraph=True)(x).backward(); print(x.grad.tolist())"""
    path = {"PYTHONPATH": ":".join(sys.path)}
    gives(0, sys.executable, "-c", start + compiled, **path).says("0.0, 1.0, 1.0, 1.0]")
    example = ROOT / "chapters/D-applications/from_torch.py"
    gives(0, sys.executable, example, **path).says("as PyTorch says")


def test_graphs_replay_side_by_side_on_new_data(x):
    inputs, graphs = [x, x.clone()], [torch.cuda.CUDAGraph(), torch.cuda.CUDAGraph()]
    outputs = []
    for each, graph in zip(inputs, graphs):
        with torch.cuda.graph(graph):
            with pytest.raises(RuntimeError, match="give size="):
                libcompact.nonzero(each)
            outputs.append(everything(each, 9000))
    for _ in range(20):
        for each, graph in zip(inputs, graphs):
            with torch.cuda.stream(torch.cuda.Stream()):
                each.normal_()
                graph.replay()
        torch.cuda.synchronize()
        expected = [everything(each, 9000) for each in inputs]
        torch.testing.assert_close(outputs, expected, rtol=0, atol=0)
        torch.cuda.synchronize()


@pytest.mark.parametrize(
    "call",
    [
        lambda x: libcompact.select(x, ">", 0, size=x.size),
        lambda x: libcompact.select(x[::2], ">", 0, size=x.size),
        lambda x: libcompact.partition(x, ">", np.float32(0), size=x.size),
        lambda x: libcompact.nonzero(x.view("complex64"), size=x.size),
    ],
    ids=["scratch", "dense copy", "mask", "nonzero's mask"],
)
def test_a_cupy_graph_writes_nothing_that_the_pool_has_taken_back(call):
    with cupy.cuda.Stream(non_blocking=True) as stream:
        x = cupy.empty(10**5, "float32")
        stream.begin_capture()
        outputs = call(x)
        graph = stream.end_capture()
        later = [cupy.full(512, 7, "uint8") for _ in range(2000)]
        for seed in range(3):
            x.set(np.random.default_rng(seed).standard_normal(x.size, "float32"))
            graph.launch()
            for got, expected in zip(outputs, call(x)):
                assert (cupy.asarray(got) == cupy.asarray(expected)).all()
        assert (cupy.stack(later) == 7).all()


def test_a_size_means_no_wait(x):
    everything(x, 100)  # It loads the kernels.
    torch.cuda._sleep(10**9)
    everything(x, 100)
    assert not torch.cuda.current_stream().query()


@pytest.mark.parametrize("name", SIDES)
def test_threads_on_streams_of_their_own_and_on_a_shared_one(name):
    def work(thread):
        own = torch.cuda.stream(torch.cuda.Stream()) if name == "torch" else cupy.cuda.Stream(True)
        arange = cupy.arange if name == "cupy" else lambda n: torch.arange(n, device="cuda")
        with own if thread % 2 else torch.no_grad():
            for length in range(10**6 + thread, 10**6 + 200, 8):
                x = arange(length) % 7
                got, count = libcompact.select(x, ">", 2, size=length)
                assert (got[: int(count)] == x[x > 2]).all()
                assert (libcompact.select(x, x < 2) == x[x < 2]).all()

    with ThreadPoolExecutor(8) as pool:
        list(pool.map(work, range(8)))
