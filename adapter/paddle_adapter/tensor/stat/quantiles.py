"""Medians and quantiles."""

from __future__ import annotations

import math
from collections.abc import Callable, Sequence
from functools import wraps
from typing import Any, TypeVar, cast

import paddle_adapter.tensor as ops
from paddle_adapter.core import (
    Array,
    Backend,
    DataType,
    IntsLike,
    Tensor,
    alias,
    any_true,
    arange_on,
    as_axes,
    as_number,
    as_type,
    check_kind,
    constant,
    full_on,
    invalid,
    op,
    presumed,
    primitive,
    reshaped,
)
from paddle_adapter.core.dtypes import float32, float64, int64, uint8
from paddle_adapter.tensor.manipulation.positions import take_along
from paddle_adapter.tensor.math.reductions import as_rows, reduced_shape

__all__ = ["median", "nanmedian", "nanquantile", "quantile"]

F = TypeVar("F", bound=Callable[..., Any])

_INTERPOLATIONS = ("linear", "lower", "higher", "nearest", "midpoint")


def _pick(rows: Tensor, positions: Tensor) -> Tensor:
    return take_along(rows, as_type(positions, int64), axis=rows.ndim - 1)


def _last_position(ordered: Tensor, skip_nan: bool) -> Tensor | int:
    """Where the values that count end in each sorted row. NaN sorts last."""
    if skip_nan and ordered.dtype.kind == "f":
        return ops.maximum(ops.sum(ordered == ordered, -1, keepdim=True) - 1, 0)
    return ordered._shape[-1] - 1


def _first_position(rows: Tensor, values: Tensor) -> Tensor:
    return ops.argmax(as_type((rows == values) | (ops.isnan(rows) & ops.isnan(values)), uint8), -1, True)


def _midpoint(low: Tensor, high: Tensor) -> Tensor:
    total = low + high
    return ops.where(ops.isinf(total), low / 2 + high / 2, total / 2)


def _median_gradient(g: Tensor, rows: Tensor, low: Tensor, high: Tensor) -> Tensor:
    # Ties with a single middle value share its gradient; of two middle values, each goes to its first holder.
    ties = as_type(rows == low, g.dtype)
    steps = arange_on(g._backend, rows._shape[-1])
    firsts = as_type((steps == _first_position(rows, low)) | (steps == _first_position(rows, high)), g.dtype)
    shared = ties / ops.maximum(ops.sum(ties, -1, keepdim=True), 1)
    return g * ops.where(low < high, firsts / 2, shared)


@primitive(_median_gradient, None, None, None)
def _with_history(b: Backend, rows: Array, low: Array, high: Array, middle: Array) -> Array:
    return b.copy(middle)


def _median(
    name: str, x: Tensor, axis: IntsLike | None, keepdim: bool, mode: str, skip_nan: bool
) -> Tensor | tuple[Tensor, Tensor]:
    if mode not in ("avg", "min"):
        raise invalid(f"The mode of {name} must be 'avg' or 'min', not {mode!r}")
    if isinstance(axis, list | tuple) and not axis:
        raise invalid(f"The axis list of {name} must not be empty")
    axes = as_axes(axis, len(x._shape), name)
    check_kind(name, x, "if")
    shape, with_index = (
        reduced_shape(x._shape, axes, keepdim),
        mode == "min" and not isinstance(axis, list | tuple | None),
    )
    rows = as_rows(x, axes)
    if not presumed(rows._shape[-1] > 0):  # integers then give floats, which inference cannot foresee
        values = full_on(x._backend, shape, math.nan, x.dtype if x.dtype.kind == "f" else float32)
        return (values, full_on(x._backend, shape, 0, int64)) if with_index else values
    ordered = ops.sort(rows if rows.stop_gradient else alias(rows), -1)
    last = _last_position(ordered, skip_nan)
    if isinstance(last, Tensor):
        low, high = _pick(ordered, last // 2), _pick(ordered, (last + 1) // 2)
    else:
        low, high, top = (ordered[..., at : at + 1] for at in (last // 2, (last + 1) // 2, last))
        if x.dtype.kind == "f":
            low = ops.where(ops.isnan(top), top, low)
    if with_index:
        index = _first_position(rows, low)
        values = _pick(rows, index)
        if skip_nan and x.ndim > 1:  # Paddle's mark for a row with nothing but NaN; a vector gets 0
            index = ops.where(ops.isnan(values), -1, index)
        return reshaped(values, shape), reshaped(index, shape)
    if mode == "min":
        middle = high = low
    elif x.dtype.kind == "i" and skip_nan:  # Paddle keeps the dtype here, though not in median
        middle = as_type(_midpoint(as_type(low, float64), as_type(high, float64)), x.dtype)
    else:
        middle = _midpoint(low * 1.0, high * 1.0) if x.dtype.kind == "i" else _midpoint(low, high)
    return reshaped(_with_history(rows, low, high, middle), shape)


def _lower_for_torch_keywords(function: F) -> F:
    """PyTorch's median takes the lower middle value, and Paddle follows it when called with its keywords."""

    @wraps(function)
    def call(*args: Any, **kwargs: Any) -> Any:
        if len(args) < 4 and ("input" in kwargs or "dim" in kwargs):
            kwargs.setdefault("mode", "min")
        return function(*args, **kwargs)

    return cast(F, call)


@_lower_for_torch_keywords
@op
def median(
    x: Tensor,
    axis: int | None = None,
    keepdim: bool = False,
    mode: str = "avg",
    name: str | None = None,
) -> Tensor | tuple[Tensor, Tensor]:
    """The middle value. Of two, mode "avg" takes the mean, and "min" the lower, with its index along an axis."""
    if isinstance(axis, list | tuple):
        raise invalid(f"median takes one axis or None, not {axis}")
    return _median("median", x, axis, keepdim, mode, False)


@op
def nanmedian(
    x: Tensor,
    axis: int | Sequence[int] | None = None,
    keepdim: bool = False,
    mode: str = "avg",
    name: str | None = None,
) -> Tensor | tuple[Tensor, Tensor]:
    """The `median` of what is not NaN."""
    return _median("nanmedian", x, axis, keepdim, mode, True)


def _fractions(name: str, x: Tensor, q: float | Sequence[float] | Tensor, dtype: DataType) -> Tensor:
    """`q` as a vector."""
    if isinstance(q, Tensor):
        if q.ndim > 1:
            raise invalid(f"The q of {name} must have at most one axis, but has shape {list(q._shape)}")
        fractions = as_type(q if q.ndim else reshaped(q, (1,)), dtype)
        is_outside = any_true(~((fractions >= 0) & (fractions <= 1)))
    else:
        numbers = [as_number(one, f"The q of {name}") for one in (q if isinstance(q, list | tuple) else [q])]
        fractions = constant(x._backend, numbers, dtype)
        is_outside = any([number < 0 or number > 1 or number != number for number in numbers])
    if fractions._shape[0] == 0 or is_outside:
        raise invalid(f"The q of {name} must be one or more numbers in the range [0, 1]")
    return fractions


def _quantile(
    name: str,
    x: Tensor,
    q: float | Sequence[float] | Tensor,
    axis: IntsLike | None,
    keepdim: bool,
    interpolation: str,
    skip_nan: bool,
) -> Tensor:
    if interpolation not in _INTERPOLATIONS:
        raise invalid(f"The interpolation of {name} must be one of {_INTERPOLATIONS}, not {interpolation!r}")
    axes = as_axes(axis, len(x._shape), name)
    check_kind(name, x, "if")
    rows = as_rows(x if x.dtype is float64 else as_type(x, float32), axes)
    if rows._shape[-1] == 0:
        rows = full_on(x._backend, (*rows._shape[:-1], 1), math.nan, rows.dtype)
    # Paddle rounds positions to the dtype of the values, which is too coarse for long rows.
    fractions = _fractions(name, x, q, float64 if rows._shape[-1] > 1 << 16 else rows.dtype)
    ordered = ops.sort(rows, -1)
    last = _last_position(ordered, skip_nan)
    if isinstance(last, Tensor):
        positions = fractions * as_type(last, fractions.dtype)
    else:
        positions = ops.where(ops.isnan(ordered[..., -1:]), last, fractions * last)
    if interpolation in ("linear", "midpoint"):
        below = ops.floor(positions)
        low, high = _pick(ordered, below), _pick(ordered, ops.ceil(positions))
        weights = as_type(positions - below, rows.dtype)
        out = _midpoint(low, high) if interpolation == "midpoint" else ops.lerp(low, high, weights)
        out = ops.where(ops.isinf(low) | ops.isinf(high), low + high, out)
    else:
        rounding: dict[str, Callable[[Tensor], Tensor]] = {"lower": ops.floor, "higher": ops.ceil, "nearest": ops.round}
        out = _pick(ordered, rounding[interpolation](positions))
    shape, count = reduced_shape(x._shape, axes, keepdim), fractions._shape[0]
    out = reshaped(out, shape) if count == 1 else reshaped(ops.clone(ops.moveaxis(out, -1, 0)), (count, *shape))
    return as_type(out, x.dtype) if x.dtype.is_half else out


@op
def quantile(
    x: Tensor,
    q: float | Sequence[float] | Tensor,
    axis: int | Sequence[int] | None = None,
    keepdim: bool = False,
    interpolation: str = "linear",
    name: str | None = None,
) -> Tensor:
    """The value below which the fraction `q` lies. Several fractions add a first axis.

    `q` is from 0 to 1. Between two elements, `interpolation` picks "linear", "lower", "higher", "midpoint" or
    "nearest". A NaN makes the result NaN: see `nanquantile`.

    >>> paddle.quantile(paddle.to_tensor([0.0, 10.0]), [0.25, 0.5]).tolist()
    [2.5, 5.0]
    """
    return _quantile("quantile", x, q, axis, keepdim, interpolation, False)


@op
def nanquantile(
    x: Tensor,
    q: float | Sequence[float] | Tensor,
    axis: int | Sequence[int] | None = None,
    keepdim: bool = False,
    interpolation: str = "linear",
) -> Tensor:
    """The `quantile` of what is not NaN."""
    return _quantile("nanquantile", x, q, axis, keepdim, interpolation, True)
