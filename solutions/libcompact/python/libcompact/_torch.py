"""What the package needs of PyTorch, and its custom operators, torch.ops.libcompact.*."""

from __future__ import annotations

import struct
import sys
from functools import partial
from typing import Any

import torch
from torch.compiler import is_compiling

from libcompact import _operations

INT64, BOOL, COMPARISONS = torch.int64, torch.bool, _operations.COMPARISONS
TYPES = {getattr(torch, name): name for name in (*_operations.NUMPY_TYPES, "bfloat16")}
TYPES[BOOL] = "uint8"
SCHEMA = (
    "(Tensor key, str test, Scalar value, Tensor[] arrays, SymInt? size, Scalar fill_value)"
    " -> Tensor[]"
)
PLAIN = torch.Tensor, torch.nn.Parameter
THIS = sys.modules[__name__]
address, shorten = torch.Tensor.data_ptr, torch.Tensor.resize_
# The public wrappers of these, and of the stream, would take as long as the kernel's launch.
take = getattr(torch._C, "_cuda_cudaCachingAllocator_raw_alloc", None)
give_back = getattr(torch._C, "_cuda_cudaCachingAllocator_raw_delete", None)
_empty_strided = torch._C._dynamo.guards._empty_strided_cuda


def describe(x: Any) -> tuple[Any, int, tuple[int, ...], int]:
    """A dense tensor with the same values, and its address, shape and item size."""
    if not x.is_contiguous() or (x.dtype is not BOOL and (x.is_conj() or x.is_neg())):
        if x.is_sparse:
            raise TypeError(f"libcompact needs a dense tensor, not {x.layout}")
        x = x.clone(memory_format=torch.contiguous_format)
    return x, x.data_ptr(), x.shape, x.itemsize


def new(like: Any, shape: tuple[int, ...], dtype: Any, fill: float | None) -> Any:
    if fill is not None:
        return like.new_full(shape, fill, dtype=dtype)
    if len(shape) > 2:
        return like.new_empty(size=shape, dtype=dtype)
    return _empty_strided(shape, (*shape, 1)[1:], dtype)  # Row-major strides, up to 2 dimensions.


def run(name: str, operands: _operations.Operands) -> Any:
    """The dispatcher takes as long as the call, so it is used only if something is tracing."""
    if torch.autograd.forward_ad._current_level >= 0 or torch._C._are_functorch_transforms_active():
        raise NotImplementedError("libcompact supports neither forward mode nor torch.func")
    key, _, _, arrays, _, _ = operands
    if not key.is_cuda:
        cause = "" if torch.cuda.is_available() else ", and PyTorch finds none"
        raise ValueError(f"a tensor is on {key.device}, but libcompact needs a CUDA GPU{cause}")
    traced = is_compiling() or torch._C._len_torch_dispatch_stack() or torch._C._is_tracing()
    for x in arrays:
        traced = traced or type(x) not in PLAIN
    if traced or type(key) not in PLAIN:
        return getattr(torch.ops.libcompact, name)(*operands)
    if torch._C._any_requires_grad(key, *arrays) and torch.is_grad_enabled() and name != "nonzero":
        return _with_gradient(name, operands, key, *arrays)
    return _compute(name, operands)


def _compute(name: str, operands: _operations.Operands) -> Any:
    key, test, value, arrays, size, fill = operands
    if (device := key.get_device()) != torch._C._cuda_getDevice():
        with torch.cuda.device(device):
            return _compute(name, operands)
    if value and key.dtype in (torch.float16, torch.bfloat16) and abs(value) < 2**127:
        (value,) = struct.unpack("f", struct.pack("f", value))  # PyTorch rounds twice.
    stream = torch._C._cuda_getCurrentRawStream(device)
    return _operations.run(THIS, stream, name, (key, test, value, arrays, size, fill))


def _shapes(name: str, *operands: Any) -> list[Any]:
    """With a fill value, `new` makes a tensor as fake as the key."""
    key, _, _, arrays, size, _ = operands
    if size is not None:
        count = new(key, (), INT64, 0)
        return [*_operations.allocate(THIS, name, key, arrays, size, size, 0), count]
    context = torch.library.get_ctx()
    kept = context.new_dynamic_size()
    rest = context.new_dynamic_size() if name == "partition" else 0
    return _operations.allocate(THIS, name, key, arrays, kept, rest, 0)


def _save(ctx: Any, inputs: tuple[Any, ...], output: Any) -> None:
    key, test, value, arrays, ctx.size, _ = inputs
    ctx.save_for_backward(key if arrays else COMPARISONS[test](key, value))
    ctx.wanted = [x.requires_grad for x in arrays]


def _backward(name: str, ctx: Any, gradients: Any) -> tuple[Any, ...]:
    def scatter(rows: Any, mask: Any) -> Any:
        """Puts rows back where the mask is set, and zeros elsewhere, without reading the count."""
        ranks = mask.flatten().cumsum(0).view(mask.shape) * mask
        ranks = ranks if ctx.size is None else ranks * (ranks <= ctx.size)
        return torch.cat([rows.new_zeros(1, *rows.shape[1:]), rows])[ranks]

    if name not in ("select", "partition"):
        raise NotImplementedError("unique_consecutive has no gradient")
    (mask,) = ctx.saved_tensors
    pairs = zip(gradients, ctx.wanted or [True])
    results = [scatter(rows, mask) if wanted else None for rows, wanted in pairs]
    if name == "partition":
        results[0] = results[0] + scatter(gradients[1], ~mask)
    key, arrays = (None, results) if ctx.wanted else (results[0], [])
    return key, None, None, arrays, None, None


class _Differentiable(torch.autograd.Function):  # type: ignore[misc]
    @staticmethod
    def forward(ctx: Any, name: str, operands: _operations.Operands, *tensors: Any) -> Any:
        """The tensors are among the operands, where autograd would not find them."""
        ctx.operation = name
        _save(ctx, operands, None)
        return tuple(_compute(name, operands))

    @staticmethod
    def backward(ctx: Any, *gradients: Any) -> tuple[Any, ...]:
        key, _, _, arrays, _, _ = _backward(ctx.operation, ctx, gradients)
        return None, None, key, *arrays


# Function.apply adds only what torch.func needs, and would make a short call slower than PyTorch's.
_with_gradient = super(torch.autograd.Function, _Differentiable).apply
_define = partial(torch.library.custom_op, mutates_args=(), device_types="cuda", schema=SCHEMA)
for _name in ("select", "partition", "nonzero", "unique", "run_lengths"):
    _operator = _define(f"libcompact::{_name}", lambda *args, name=_name: _compute(name, args))
    _operator.register_fake(partial(_shapes, _name))
    if _name in ("select", "partition"):
        _operator.register_autograd(partial(_backward, _name), setup_context=_save)
