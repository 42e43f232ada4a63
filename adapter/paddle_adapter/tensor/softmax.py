"""Softmax, which is a Tensor method too."""

from __future__ import annotations

import paddle_adapter.tensor as ops
from paddle_adapter.core import (
    DTypeLike,
    Tensor,
    as_axis,
    as_dtype,
    as_type,
    fused,
    no_kernel,
    op,
    same_as_first,
    summed,
    untracked,
    widen,
)

__all__ = ["softmax"]


def _shifted(x: Tensor, axis: int) -> Tensor:
    """`x`, widened, less its maximum. The shift changes neither result, so it needs no gradient."""
    wide = widen(x)
    return wide - ops.max(untracked(wide), axis, True)


def _softmax_gradient(g: Tensor, out: Tensor, *, axis: int) -> Tensor:
    weighted = widen(g) * widen(out)
    return weighted - widen(out) * summed(weighted, axes=(axis,), keepdim=True)


def _log_softmax_gradient(g: Tensor, out: Tensor, *, axis: int) -> Tensor:
    return widen(g) - ops.exp(widen(out)) * summed(widen(g), axes=(axis,), keepdim=True)


@fused("softmax", rule=_softmax_gradient, like=same_as_first)
def _softmax(x: Tensor, *, axis: int) -> Tensor:
    powers = ops.exp(_shifted(x, axis))
    return as_type(powers / summed(powers, axes=(axis,), keepdim=True), x.dtype)


@fused("log_softmax", rule=_log_softmax_gradient, like=same_as_first)
def _log_softmax(x: Tensor, *, axis: int) -> Tensor:
    shifted = _shifted(x, axis)
    return as_type(shifted - ops.log(summed(ops.exp(shifted), axes=(axis,), keepdim=True)), x.dtype)


def normalised(x: Tensor, axis: int, dtype: DTypeLike | None = None, log: bool = False) -> Tensor:
    """The softmax along `axis`, or its logarithm, after a cast to `dtype`."""
    name, shape = "log_softmax" if log else "softmax", x._array.shape
    if dtype is not None:
        x = as_type(x, as_dtype(dtype))
    if x.dtype.kind != "f":
        raise no_kernel(name, x.dtype)
    axis = as_axis(axis, len(shape), name)
    if not shape or 0 in shape:
        return x * 0.0 + float(not log)
    return _log_softmax(x, axis=axis) if log else _softmax(x, axis=axis)


@op(aliases={"x": None})
def softmax(input: Tensor, dim: int | None = None, dtype: DTypeLike | None = None) -> Tensor:
    """Exponentials that sum to 1 along `dim`: by default 0 for a rank of 0, 1 or 3, and otherwise 1."""
    return normalised(input, int(input.ndim not in (0, 1, 3)) if dim is None else dim, dtype)
