"""The standard's reductions and scans."""

from __future__ import annotations

from collections.abc import Callable
from functools import partial
from typing import Any

import paddle_adapter.tensor as ops
from paddle_adapter.array_api.dtypes import checked, floating, truth
from paddle_adapter.array_api.manipulation import Axes, axes_of, concat
from paddle_adapter.core import DataType, Tensor, as_axis, as_type, invalid
from paddle_adapter.core.dtypes import int64


def reduced(function: Callable[..., Tensor], x: Tensor, axis: Axes | None, keepdims: bool) -> Tensor:
    if axes := axes_of(axis, x.ndim, "a reduction"):
        return function(x, axis=axes, keepdim=keepdims)
    return function(ops.unsqueeze(x, 0), axis=[0], keepdim=False)


def _accumulating(x: Tensor, dtype: DataType | None) -> Tensor:
    return as_type(x, checked(dtype) or (int64 if x.dtype.kind in "bi" else x.dtype))


def sum(x: Tensor, /, *, axis: Axes | None = None, dtype: DataType | None = None, keepdims: bool = False) -> Tensor:
    x = _accumulating(x, dtype)
    return as_type(reduced(ops.sum, x, axis, keepdims), x.dtype)


def prod(x: Tensor, /, *, axis: Axes | None = None, dtype: DataType | None = None, keepdims: bool = False) -> Tensor:
    x = _accumulating(x, dtype)
    return as_type(reduced(ops.prod, x, axis, keepdims), x.dtype)


def max(x: Tensor, /, *, axis: Axes | None = None, keepdims: bool = False) -> Tensor:
    return reduced(ops.amax, x, axis, keepdims)


def min(x: Tensor, /, *, axis: Axes | None = None, keepdims: bool = False) -> Tensor:
    return reduced(ops.amin, x, axis, keepdims)


def mean(x: Tensor, /, *, axis: Axes | None = None, keepdims: bool = False) -> Tensor:
    return reduced(ops.mean, floating(x), axis, keepdims)


def var(x: Tensor, /, *, axis: Axes | None = None, correction: float = 0.0, keepdims: bool = False) -> Tensor:
    return reduced(partial(ops.var, correction=correction), floating(x), axis, keepdims)


def std(x: Tensor, /, *, axis: Axes | None = None, correction: float = 0.0, keepdims: bool = False) -> Tensor:
    return ops.sqrt(var(x, axis=axis, correction=correction, keepdims=keepdims))


def all(x: Tensor, /, *, axis: Axes | None = None, keepdims: bool = False) -> Tensor:
    return reduced(ops.all, truth(x), axis, keepdims)


def any(x: Tensor, /, *, axis: Axes | None = None, keepdims: bool = False) -> Tensor:
    return reduced(ops.any, truth(x), axis, keepdims)


def count_nonzero(x: Tensor, /, *, axis: Axes | None = None, keepdims: bool = False) -> Tensor:
    return sum(truth(x), axis=axis, keepdims=keepdims)


def _scanned(scan: Callable[..., Tensor], x: Tensor, axis: int | None, initial: int | None) -> Tensor:
    if axis is None and x.ndim != 1:
        raise invalid(f"A cumulative sum or product needs an axis for an array of {x.ndim} dimensions")
    at = as_axis(axis or 0, x.ndim, "a cumulative sum or product")
    if initial is not None:
        x = ops.concat([x.new_full([*x.shape[:at], 1, *x.shape[at + 1 :]], initial), x], at)
    return as_type(scan(x, at), x.dtype)


def cumulative_sum(
    x: Tensor, /, *, axis: int | None = None, dtype: DataType | None = None, include_initial: bool = False
) -> Tensor:
    return _scanned(ops.cumsum, _accumulating(x, dtype), axis, 0 if include_initial else None)


def cumulative_prod(
    x: Tensor, /, *, axis: int | None = None, dtype: DataType | None = None, include_initial: bool = False
) -> Tensor:
    return _scanned(ops.cumprod, _accumulating(x, dtype), axis, 1 if include_initial else None)


def diff(x: Tensor, /, n: int = 1, *, axis: int = -1, prepend: Any = None, append: Any = None) -> Tensor:
    """scikit-learn passes `n` by position."""
    x = concat([part for part in (prepend, x, append) if part is not None], axis=axis)
    before = [slice(None)] * as_axis(axis, x.ndim, "diff")
    for _ in range(n):
        x = x[(*before, slice(1, None))] - x[(*before, slice(-1))]
    return x
