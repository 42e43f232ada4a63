"""Running sums, products and extremes along an axis."""

from __future__ import annotations

import math
from collections.abc import Callable

import paddle_adapter.tensor as ops
from paddle_adapter.core import (
    Array,
    Backend,
    DTypeLike,
    IntLike,
    Tensor,
    as_axis,
    as_dtype,
    as_type,
    check_kind,
    inplace,
    may_be_true,
    op,
    primitive,
    reshaped,
    widen,
    wrong_type,
)
from paddle_adapter.core.dtypes import bool_, float32, int32, int64
from paddle_adapter.tensor.math.complex_numbers import conjugate
from paddle_backends.extras import halves, scans

__all__ = ["cummax", "cummin", "cumprod", "cumprod_", "cumsum", "cumsum_", "logcumsumexp"]


@primitive(lambda g, axis, steps: _shifted(g, axis=axis, steps=-steps, fill=0))
def _shifted(b: Backend, x: Array, *, axis: int, steps: int, fill: float) -> Array:
    """`x` moved `steps` toward the end of `axis`, with `fill` in the gap."""
    out = b.xp.full_like(x, fill)
    length, before = x.shape[axis], (slice(None),) * axis
    if abs(steps) < length:
        front, back = (*before, slice(length - abs(steps)), ...), (*before, slice(abs(steps), None), ...)
        source, target = (front, back) if steps > 0 else (back, front)
        b.assign(out, target, x[source])
    return out


def _discounted_suffix_sums(g: Tensor, factors: Tensor, axis: int) -> Tensor:
    """Solves `s[i] = g[i] + factors[i] * s[i + 1]` by doubling the reach, with no division."""
    reach = 1
    while reach < g._shape[axis]:
        g = g + factors * _shifted(g, axis=axis, steps=-reach, fill=0)
        factors = factors * _shifted(factors, axis=axis, steps=-reach, fill=0)
        reach *= 2
    return g


_cumsum: Callable[..., Tensor] = primitive(
    lambda g, axis, reverse: _cumsum(g, axis=axis, reverse=not reverse), wide=halves.running_total, inputs=["x"]
)(scans.running_sum)


def _cumprod_gradient(g: Tensor, x: Tensor, out: Tensor, axis: int) -> Tensor:
    x, out = conjugate(x), conjugate(out)
    if not may_be_true(out == 0):
        return _cumsum(g * out, axis=axis, reverse=True) / x
    following = _shifted(x, axis=axis, steps=-1, fill=0)
    return _shifted(out, axis=axis, steps=1, fill=1) * _discounted_suffix_sums(g, following, axis)


@primitive(_cumprod_gradient, wide=True)
def _cumprod(b: Backend, x: Array, *, axis: int) -> Array:
    return b.xp.cumulative_prod(x, axis=axis, dtype=x.dtype)


def products_of_others(rows: Tensor) -> Tensor:
    """For each element, the product of the others on the last axis, with no division."""
    axis = rows.ndim - 1

    def before(x: Tensor) -> Tensor:
        return _cumprod(_shifted(x, axis=axis, steps=1, fill=1), axis=axis)

    return before(rows) * ops.flip(before(ops.flip(rows, axis)), axis)


def _logcumsumexp_gradient(g: Tensor, x: Tensor, out: Tensor, axis: int) -> Tensor:
    def share(part: Tensor, whole: Tensor) -> Tensor:
        return ops.exp(ops.where(part == -math.inf, -math.inf, part - whole))

    carried = share(_shifted(out, axis=axis, steps=1, fill=-math.inf), out)
    return share(x, out) * _discounted_suffix_sums(g, _shifted(carried, axis=axis, steps=-1, fill=0), axis)


@primitive(_logcumsumexp_gradient)
def _logcumsumexp(b: Backend, x: Array, *, axis: int) -> Array:
    return scans.running(b, x, axis, "logaddexp")


@primitive(wide=True)
def _running_extreme(b: Backend, x: Array, *, axis: int, function: str) -> tuple[Array, Array]:
    return scans.running_extreme(b, x, axis, function)


def _along(name: str, x: Tensor, axis: IntLike | None) -> tuple[Tensor, int]:
    """The tensor to scan, which has at least one axis, and the axis. None means all elements in order."""
    shape = x._array.shape
    at = 0 if axis is None else as_axis(axis, len(shape), name)
    if len(shape) == 1 or (shape and axis is not None):
        return x, at
    return reshaped(x, (math.prod(shape),)), 0


def _like(out: Tensor, x: Tensor, axis: IntLike | None) -> Tensor:
    """Undo what `_along` does to a 0-D tensor."""
    return out if axis is None or x._array.ndim else reshaped(out, ())


@op
def cumsum(x: Tensor, axis: IntLike | None = None, dtype: DTypeLike | None = None, name: str | None = None) -> Tensor:
    """Running sums along `axis`, or over all elements. Integers add up in int64.

    Without `axis`, the result is flat.

    >>> paddle.cumsum(paddle.to_tensor([[1, 2], [3, 4]])).tolist()
    [1, 3, 6, 10]
    """
    source, at = _along("cumsum", x, axis)
    if dtype is not None or x.dtype.kind in "bi":
        source = as_type(source, as_dtype(dtype, int64))
        check_kind("cumsum", source, "ifc")
    return _like(_cumsum(source, at), x, axis)


@op(aliases={"axis": "dim"})
def cumprod(x: Tensor, dim: int | None = None, *, dtype: DTypeLike | None = None, name: str | None = None) -> Tensor:
    """Running products along `dim`, or over all elements."""
    source, at = _along("cumprod", x, dim)
    if dtype is not None or x.dtype is bool_:
        source = as_type(source, as_dtype(dtype, int64))
        check_kind("cumprod", source, "ifc")
    return _like(_cumprod(source, axis=at), x, dim)


@op
def logcumsumexp(x: Tensor, axis: int | None = None, dtype: DTypeLike | None = None, name: str | None = None) -> Tensor:
    """`log(cumsum(exp(x)))`, without overflow."""
    source, at = _along("logcumsumexp", x, axis)
    source = as_type(source, as_dtype(dtype, float32 if x.dtype.kind in "bi" else x.dtype))
    check_kind("logcumsumexp", source, "f")
    out = _logcumsumexp(widen(source), axis=at)  # the gradient needs the result before it is rounded
    return _like(as_type(out, source.dtype), x, axis)


def _cumulative_extreme(
    name: str, function: str, x: Tensor, axis: int | None, dtype: DTypeLike
) -> tuple[Tensor, Tensor]:
    source, at = _along(name, x, axis)
    check_kind(name, x, "if")
    if as_dtype(dtype) not in (int32, int64):
        raise wrong_type(f"The indices of {name} must be int32 or int64, not {as_dtype(dtype).label}")
    values, indices = _running_extreme(source, axis=at, function=function)
    if not x.stop_gradient:
        values = ops.take_along_axis(source, indices, at, broadcast=False)
    return _like(values, x, axis), _like(as_type(indices, as_dtype(dtype)), x, axis)


@op
def cummax(
    x: Tensor, axis: int | None = None, dtype: DTypeLike = "int64", name: str | None = None
) -> tuple[Tensor, Tensor]:
    """The largest value so far, and its latest index."""
    return _cumulative_extreme("cummax", "maximum", x, axis, dtype)


@op
def cummin(
    x: Tensor, axis: int | None = None, dtype: DTypeLike = "int64", name: str | None = None
) -> tuple[Tensor, Tensor]:
    """The smallest value so far, and its latest index."""
    return _cumulative_extreme("cummin", "minimum", x, axis, dtype)


@op(mutates=True)
def cumsum_(x: Tensor, axis: IntLike | None = None, dtype: DTypeLike | None = None, name: str | None = None) -> Tensor:
    """`cumsum`, in place; without an axis, `x` becomes flat."""
    return (_flat_cumsum_ if axis is None and x.ndim != 1 else _cumsum_)(x, axis, dtype)


@op(mutates=True)
def cumprod_(x: Tensor, dim: int | None = None, dtype: DTypeLike | None = None, name: str | None = None) -> Tensor:
    """`cumprod`, in place; without an axis, `x` becomes flat."""
    return (_flat_cumprod_ if dim is None and x.ndim != 1 else _cumprod_)(x, dim, dtype=dtype)


_cumsum_, _flat_cumsum_ = inplace(cumsum), inplace(cumsum, reshapes=True)
_cumprod_, _flat_cumprod_ = inplace(cumprod), inplace(cumprod, reshapes=True)
