"""The backward kernels that libraries call in their own PyLayers. Each runs its op again, on the tape."""

from __future__ import annotations

from collections.abc import Callable
from typing import Any

import paddle_adapter.tensor as ops
from paddle_adapter.autograd import enable_grad, grad
from paddle_adapter.core import Tensor
from paddle_adapter.incubate.nn.functional import fused_rms_norm_ext
from paddle_adapter.nn.functional import swiglu

__all__ = [
    "flatten_grad",
    "fused_rms_norm_ext_grad",
    "gather_grad",
    "matmul_grad",
    "reshape_grad",
    "swiglu_grad",
    "topk_grad",
]


def _pulled_back(function: Callable[..., Tensor], out_grad: Tensor, *inputs: Tensor) -> tuple[Any, ...]:
    variables = [x.detach() for x in inputs]
    for variable in variables:
        variable.stop_gradient = False
    with enable_grad():
        out = function(*variables)
    return tuple(grad(out, variables, out_grad))


def matmul_grad(
    x: Tensor, y: Tensor, out_grad: Tensor, transpose_x: bool = False, transpose_y: bool = False
) -> tuple[Tensor, Tensor]:
    return _pulled_back(lambda x, y: ops.matmul(x, y, transpose_x, transpose_y), out_grad, x, y)


def swiglu_grad(x: Tensor, y: Tensor | None, out_grad: Tensor) -> tuple[Tensor, Tensor | None]:
    return (_pulled_back(swiglu, out_grad, x)[0], None) if y is None else _pulled_back(swiglu, out_grad, x, y)


def fused_rms_norm_ext_grad(
    x: Tensor, scale: Tensor, invvar: Tensor, out_grad: Tensor, epsilon: float
) -> tuple[Tensor, Tensor]:
    """`invvar` follows from `x` and `epsilon`."""
    return _pulled_back(lambda x, scale: fused_rms_norm_ext(x, scale, epsilon)[0], out_grad, x, scale)


def gather_grad(x: Tensor, index: Tensor, out_grad: Tensor, axis: int = 0) -> Tensor:
    return _pulled_back(lambda x: ops.gather(x, index, axis), out_grad, x)[0]


def topk_grad(x: Tensor, indices: Tensor, out_grad: Tensor, k: int, axis: int, largest: bool, sorted: bool) -> Tensor:
    """`indices` says all that `k`, `largest` and `sorted` do."""
    return _pulled_back(lambda x: ops.take_along_axis(x, indices, axis, False), out_grad, x)[0]


def reshape_grad(x: Tensor, out_grad: Tensor) -> Tensor:
    return ops.reshape(out_grad, x.shape)


flatten_grad = reshape_grad
