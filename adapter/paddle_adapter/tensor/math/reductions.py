"""Reducing over axes."""

from __future__ import annotations

import math

import paddle_adapter.tensor as ops
from paddle_adapter.core import (
    Array,
    Backend,
    DTypeLike,
    IntsLike,
    Tensor,
    as_axes,
    as_dtype,
    as_type,
    check_kind,
    copy,
    elementwise,
    invalid,
    may_be_true,
    op,
    permuted,
    primitive,
    reshaped,
    sum_to,
    summed,
    unreduce,
    write_out,
)
from paddle_adapter.core.dtypes import bool_, float32, float64, int32, int64
from paddle_adapter.tensor.math.arithmetic import times
from paddle_adapter.tensor.math.complex_numbers import conjugate
from paddle_adapter.tensor.math.scans import products_of_others
from paddle_backends.extras import reductions

__all__ = [
    "all",
    "amax",
    "amin",
    "any",
    "count_nonzero",
    "logsumexp",
    "max",
    "min",
    "nansum",
    "prod",
    "reduce_as",
    "sum",
]


def as_rows(x: Tensor, axes: tuple[int, ...]) -> Tensor:
    """`x` with `axes` moved to the end and merged into one."""
    shape = x._shape
    kept = [axis for axis in range(x.ndim) if axis not in axes]
    order = (*kept, *axes)
    moved = x if order == tuple(range(x.ndim)) else permuted(x, axes=order)
    if len(axes) == 1:
        return moved
    return reshaped(moved, (*[shape[axis] for axis in kept], math.prod([shape[axis] for axis in axes])))


def reduced_shape(shape: tuple[int, ...], axes: tuple[int, ...], keepdim: bool) -> tuple[int, ...]:
    return tuple([1 if axis in axes else size for axis, size in enumerate(shape) if keepdim or axis not in axes])


def _split_among_ties(g: Tensor, x: Tensor, out: Tensor, axes: tuple[int, ...]) -> Tensor:
    ties = as_type(x == unreduce(out, x._shape, axes), float32 if x.dtype.is_half else x.dtype)
    return times(ties, unreduce(g, x._shape, axes) / summed(ties, axes=axes, keepdim=True))


_max = primitive(_split_among_ties, wide=True, shielded=False, inputs=["x"])(reductions.reduce_max)
_min = primitive(_split_among_ties, wide=True, shielded=False, inputs=["x"])(reductions.reduce_min)


def _product_gradient(g: Tensor, x: Tensor, out: Tensor, axes: tuple[int, ...]) -> Tensor:
    shape = x._shape
    if not may_be_true((out == 0) | ~ops.isfinite(out)):
        return unreduce(g, shape, axes) * conjugate(unreduce(out, shape, axes) / x)
    order = [*[axis for axis in range(x.ndim) if axis not in axes], *axes]
    others = reshaped(products_of_others(as_rows(x, axes)), tuple([shape[axis] for axis in order]))
    return unreduce(g, shape, axes) * conjugate(permuted(others, axes=tuple(map(order.index, range(x.ndim)))))


@primitive(_product_gradient, wide=True)
def _prod(b: Backend, x: Array, *, axes: tuple[int, ...], keepdim: bool) -> Array:
    return b.xp.prod(x, axis=axes, dtype=x.dtype, keepdims=keepdim)


_any = primitive(inputs=["x"])(reductions.reduce_any)
_all = primitive(inputs=["x"])(reductions.reduce_all)


@primitive()
def _count_true(b: Backend, x: Array, *, axes: tuple[int, ...], keepdim: bool) -> Array:
    return b.xp.count_nonzero(x, axis=axes, keepdims=keepdim)


_shifted_exp = elementwise(
    "shifted_exp", lambda b, x, y: b.xp.exp(x - y), lambda g, out: times(g, out), kinds="f", arity=2
)


def _logsumexp_gradient(g: Tensor, x: Tensor, out: Tensor, axes: tuple[int, ...]) -> Tensor:
    # Dividing by their sum cancels the rounding in `out`.
    shares = _shifted_exp(x, unreduce(out, x._shape, axes))
    return times(shares, unreduce(g, x._shape, axes) / summed(shares, axes=axes, keepdim=True))


_logsumexp = primitive(_logsumexp_gradient, inputs=["x"])(reductions.reduce_logsumexp)


@op
def sum(
    x: Tensor,
    axis: IntsLike | None = None,
    dtype: DTypeLike | None = None,
    keepdim: bool = False,
    name: str | None = None,
) -> Tensor:
    """The sum over `axis`. Booleans and int32 add up in int64.

    `axis` is one axis or several; None and `[]` both mean all. `keepdim` leaves each with length 1. uint8, int8 and
    int16 keep their dtype and wrap around, unless `dtype` names a wider one.

    >>> paddle.sum(paddle.to_tensor([[1, 2], [3, 4]]), axis=1).tolist()
    [3, 7]
    """
    axes = as_axes(axis, x._array.ndim, "sum")
    if dtype is True or dtype is False:  # PyTorch's order: sum(x, dim, keepdim)
        dtype, keepdim = None, dtype
    if dtype is not None:
        x = as_type(x, as_dtype(dtype))
        if x.dtype is bool_:
            return _any(x, axes, keepdim)
    elif x.dtype is bool_ and axes:
        return _count_true(x, axes, keepdim)
    elif x.dtype is bool_ or x.dtype is int32:
        x = as_type(x, int64)
    return summed(x, axes, keepdim)


@op
def nansum(
    x: Tensor,
    axis: IntsLike | None = None,
    dtype: DTypeLike | None = None,
    keepdim: bool = False,
    name: str | None = None,
) -> Tensor:
    """The sum over `axis`, with NaN counted as 0."""
    return sum(ops.where(ops.isnan(x), 0, x) if x.dtype.kind in "fc" else x, axis, dtype, keepdim)


@op
def count_nonzero(x: Tensor, axis: IntsLike | None = None, keepdim: bool = False, name: str | None = None) -> Tensor:
    """How many elements over `axis` are not 0."""
    return sum(x if x.dtype is bool_ else ops.not_equal(x, 0), axis, None, keepdim)


@op
def reduce_as(x: Tensor, target: Tensor, name: str | None = None) -> Tensor:
    """`x` summed down to the shape of `target`, which must broadcast to its own."""
    shape, wanted = x._shape, target._shape
    if len(wanted) > len(shape) or True in [1 != size != own for size, own in zip(wanted[::-1], shape[::-1])]:
        raise invalid(f"reduce_as cannot sum the shape {list(shape)} down to {list(wanted)}")
    total = sum_to(as_type(x, int64) if x.dtype in (bool_, int32) else x, wanted)
    return copy(x) if total is x else total


@op
def prod(
    x: Tensor,
    axis: IntsLike | None = None,
    keepdim: bool = False,
    dtype: DTypeLike | None = None,
    out: Tensor | None = None,
    name: str | None = None,
) -> Tensor:
    """The product over `axis`.

    Unlike in `sum`, int32 stays int32, and `keepdim` comes before `dtype`.

    >>> paddle.prod(paddle.to_tensor([[1, 2], [3, 4]]), axis=1).tolist()
    [2, 12]
    """
    axes = as_axes(axis, x._array.ndim, "prod")
    if dtype is not None or x.dtype is bool_:
        x = as_type(x, as_dtype(dtype, int64))
    return write_out(out, (_all if x.dtype is bool_ else _prod)(x, axes, keepdim))


def _extreme(name: str, x: Tensor, axis: IntsLike | None, keepdim: bool, largest: bool) -> Tensor:
    shape, kind = x._array.shape, x.dtype.kind
    axes = as_axes(axis, len(shape), name)
    if 0 in shape and 0 in map(shape.__getitem__, axes):
        raise invalid(f"{name} cannot reduce an axis of length 0: got the shape {list(shape)} and axes {list(axes)}")
    if kind in "fi":
        return (_max if largest else _min)(x, axes, keepdim)
    check_kind(name, x, "b")
    return (_any if largest else _all)(x, axes, keepdim)


# PyTorch's max and min mean something else by these keywords, so Paddle refuses them.
@op(aliases={"input": None, "dim": None})
def max(x: Tensor, axis: IntsLike | None = None, keepdim: bool = False, name: str | None = None) -> Tensor:
    """The largest value over `axis`. Ties share the gradient.

    It gives no indices, unlike PyTorch's, and refuses `dim=`: see `argmax`. `maximum` compares two tensors.

    >>> paddle.max(paddle.to_tensor([[1, 5], [4, 2]]), axis=1).tolist()
    [5, 4]
    """
    return _extreme("max", x, axis, keepdim, True)


@op(aliases={"input": None, "dim": None})
def min(x: Tensor, axis: IntsLike | None = None, keepdim: bool = False, name: str | None = None) -> Tensor:
    """The smallest value over `axis`. Ties share the gradient.

    It gives no indices, unlike PyTorch's, and refuses `dim=`: see `argmin`. `minimum` compares two tensors.

    >>> paddle.min(paddle.to_tensor([[1, 5], [4, 2]]), axis=1).tolist()
    [1, 2]
    """
    return _extreme("min", x, axis, keepdim, False)


@op
def amax(x: Tensor, axis: IntsLike | None = None, keepdim: bool = False, name: str | None = None) -> Tensor:
    """`max`, which also takes PyTorch's keywords."""
    return _extreme("amax", x, axis, keepdim, True)


@op
def amin(x: Tensor, axis: IntsLike | None = None, keepdim: bool = False, name: str | None = None) -> Tensor:
    """`min`, which also takes PyTorch's keywords."""
    return _extreme("amin", x, axis, keepdim, False)


@op
def any(x: Tensor, axis: IntsLike | None = None, keepdim: bool = False, name: str | None = None) -> Tensor:
    """Whether some element over `axis` is not 0.

    None and `[]` both mean all axes.

    >>> paddle.any(paddle.to_tensor([[True, False], [False, False]]), axis=1).tolist()
    [True, False]
    """
    return _any(x, axes=as_axes(axis, x._array.ndim, "any"), keepdim=keepdim)


@op
def all(x: Tensor, axis: IntsLike | None = None, keepdim: bool = False, name: str | None = None) -> Tensor:
    """Whether no element over `axis` is 0.

    None and `[]` both mean all axes. An empty tensor gives True.

    >>> paddle.all(paddle.to_tensor([[True, True], [True, False]]), axis=1).tolist()
    [True, False]
    """
    return _all(x, axes=as_axes(axis, x._array.ndim, "all"), keepdim=keepdim)


@op
def logsumexp(x: Tensor, axis: IntsLike | None = None, keepdim: bool = False, name: str | None = None) -> Tensor:
    """`log(sum(exp(x)))` over `axis`, without overflow.

    >>> paddle.logsumexp(paddle.to_tensor([1000.0, 1000.0])).item()
    1000.693...
    """
    axes = as_axes(axis, x._array.ndim, "logsumexp")
    if x.dtype is float32 or x.dtype is float64:
        return _logsumexp(x, axes, keepdim)
    check_kind("logsumexp", x, "bif")
    out = _logsumexp(as_type(x, float32), axes, keepdim)
    return as_type(out, x.dtype) if x.dtype.is_half else out
