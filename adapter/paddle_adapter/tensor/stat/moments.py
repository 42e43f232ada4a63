"""Means and variances."""

from __future__ import annotations

import math
import warnings

import paddle_adapter.tensor as ops
from paddle_adapter.core import (
    DTypeLike,
    IntsLike,
    Tensor,
    as_axes,
    as_dtype,
    as_type,
    broadcast,
    certainly,
    check_kind,
    full_on,
    fused,
    invalid,
    is_known,
    largest,
    op,
    primitive,
    summed,
    unreduce,
    widen,
    wrong_type,
)
from paddle_adapter.core.dtypes import bool_, float32, int64
from paddle_adapter.tensor.math.arithmetic import minus
from paddle_adapter.tensor.math.division import over, truncated_quotient
from paddle_backends.extras import halves, reductions

__all__ = ["mean", "nanmean", "std", "var"]


def _count(shape: tuple[int, ...], axes: tuple[int, ...]) -> int:
    return math.prod(map(shape.__getitem__, axes))


_mean = primitive(
    lambda g, x_shape, axes: broadcast(over(unreduce(g, x_shape, axes), _count(x_shape, axes)), shape=x_shape),
    wide=halves.mean,
    inputs=["x"],
)(reductions.reduce_mean)


@op
def mean(
    x: Tensor,
    axis: IntsLike | None = None,
    keepdim: bool = False,
    name: str | None = None,
    *,
    dtype: DTypeLike | None = None,
) -> Tensor:
    """The average over `axis`. It keeps the dtype, so an average of integers is truncated.

    `axis` is one axis or several; None and `[]` both mean all. `keepdim` leaves each with length 1.

    >>> paddle.mean(paddle.to_tensor([1.0, 2.0])).item(), paddle.mean(paddle.to_tensor([1, 2])).item()
    (1.5, 1)
    """
    axes = as_axes(axis, x._array.ndim, "mean")
    if dtype is not None:
        x = as_type(x, as_dtype(dtype))
    if x.dtype.kind in "fc":
        return _mean(x, axes, keepdim)
    check_kind("mean", x, "bi")
    if x.dtype is bool_:
        return ops.any(x, axes, keepdim)
    total, count = summed(as_type(x, int64), axes, keepdim), _count(x._shape, axes)
    return as_type(total if count == 0 else truncated_quotient(total, full_on(x._backend, (), count, int64)), x.dtype)


@op
def nanmean(x: Tensor, axis: IntsLike | None = None, keepdim: bool = False, name: str | None = None) -> Tensor:
    """The average over `axis` of what is not NaN."""
    x = x * 1.0 if x.dtype.kind == "i" else x
    if x.dtype.kind not in "fc":
        raise wrong_type(f"nanmean needs floats or signed integers, not {x.dtype.label}")
    total = ops.nansum(widen(x), axis, keepdim=keepdim)
    return as_type(total / as_type(ops.sum(x == x, axis, keepdim=keepdim), total.dtype), x.dtype)


@fused("spread", reads_result=False)
def _spread(x: Tensor, *, axes: tuple[int, ...], keepdim: bool, freedom: float) -> Tensor:
    deviations = minus(x, _mean(x, axes=axes, keepdim=True))
    squares = ops.square(ops.abs(deviations) if x.dtype.kind == "c" else deviations)
    return over(summed(squares, axes, keepdim), freedom)


def _variance(name: str, x: Tensor, axis: IntsLike | None, keepdim: bool, correction: float) -> Tensor:
    """In float32 or wider."""
    axes = as_axes(axis, x._array.ndim, name)
    wide = as_type(x, float32) if x.dtype.kind in "bi" else widen(x)
    freedom = _count(x._array.shape, axes) - correction
    if not certainly(freedom > 0):
        if correction and is_known(freedom):
            warnings.warn(f"Degrees of freedom is <= 0 in {name}.", stacklevel=4)
        freedom = largest(freedom, 0)
    return _spread(wide, axes=axes, keepdim=keepdim, freedom=freedom)


@op
def var(
    x: Tensor,
    axis: IntsLike | None = None,
    unbiased: bool | None = None,
    keepdim: bool = False,
    name: str | None = None,
    *,
    correction: float = 1,
) -> Tensor:
    """The sum of squared deviations over `axis`, divided by the count less `correction`."""
    if unbiased is not None and correction != 1:
        raise invalid("var takes unbiased or correction, but got both")
    out = _variance("var", x, axis, keepdim, correction if unbiased is None else bool(unbiased))
    return as_type(out, x.dtype) if x.dtype.is_half else out


@op
def std(
    x: Tensor, axis: IntsLike | None = None, unbiased: bool = True, keepdim: bool = False, name: str | None = None
) -> Tensor:
    """The standard deviation over `axis`: the square root of `var`.

    It divides by `n - 1`, unlike NumPy's, or with `unbiased=False` by `n`.

    >>> x = paddle.to_tensor([1.0, 3.0])
    >>> paddle.std(x).item(), paddle.std(x, unbiased=False).item()
    (1.414..., 1.0)
    """
    out = ops.sqrt(_variance("std", x, axis, keepdim, unbiased is None or bool(unbiased)))
    return as_type(out, x.dtype) if x.dtype.is_half else out
