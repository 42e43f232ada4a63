"""The larger or smaller of two, and keeping values within bounds."""

from __future__ import annotations

import math
import sys
from math import inf
from typing import Any

import paddle_adapter.tensor as ops
from paddle_adapter.core import (
    Array,
    Backend,
    DataType,
    Number,
    Tensor,
    any_true,
    as_axis,
    as_number,
    as_type,
    check_kind,
    copy,
    elementwise,
    inplace,
    invalid,
    op,
    widen,
)
from paddle_adapter.core.dtypes import float32, uint8
from paddle_adapter.core.host import REAL_TYPES
from paddle_adapter.tensor.math.arithmetic import scalar_operand
from paddle_backends.extras.activation import clamp as clamp_array

__all__ = [
    "clamp",
    "clamp_",
    "clip",
    "clip_",
    "fmax",
    "fmin",
    "maximum",
    "minimum",
    "nan_to_num",
    "nan_to_num_",
    "renorm",
    "renorm_",
]

_FLOAT32_MAX = (2 - 2**-23) * 2**127
_LARGEST = {
    "float16": 65504.0,
    "bfloat16": (2 - 2**-7) * 2**127,
    "float32": _FLOAT32_MAX,
    "float64": sys.float_info.max,
}


def _share_of_larger(b: Backend, grad: Array, own: Array, other: Array) -> Array:
    return grad * (b.xp.astype(own > other, grad.dtype) + b.xp.astype(own >= other, grad.dtype)) * 0.5


def _pass_within(b: Backend, grad: Array, x: Array, *, low: float, high: float) -> Array:
    return b.xp.where((x >= low) & (x <= high), grad, 0.0)


def _larger_or_nan(x: Tensor, y: Tensor) -> Tensor:
    """Where `fmax` takes `x`."""
    return (x >= y) | ops.isnan(y)


def _smaller_or_nan(x: Tensor, y: Tensor) -> Tensor:
    return (x <= y) | ops.isnan(y)


# A tie splits the gradient of maximum and minimum, while clip, fmax and fmin give it all to `x`.
_share = elementwise(
    "share_of_larger", _share_of_larger, lambda g, own, other: _share(g, own, other), None, None, kinds="f"
)
_maximum = elementwise("maximum", None, lambda g, x, y: _share(g, x, y), lambda g, x, y: _share(g, y, x), kinds="if")
_minimum = elementwise("minimum", None, lambda g, x, y: _share(g, y, x), lambda g, x, y: _share(g, x, y), kinds="if")
_at_least = elementwise(
    "first_maximum",
    "maximum",
    lambda g, x, y: ops.where(x >= y, g, 0),
    lambda g, x, y: ops.where(x < y, g, 0),
    kinds="if",
)
_at_most = elementwise(
    "first_minimum",
    "minimum",
    lambda g, x, y: ops.where(x <= y, g, 0),
    lambda g, x, y: ops.where(x > y, g, 0),
    kinds="if",
)
_fmax = elementwise(
    "fmax",
    lambda b, x, y: b.xp.where((x >= y) | (y != y), x, y),
    lambda g, x, y: ops.where(_larger_or_nan(x, y), g, 0),
    lambda g, x, y: ops.where(_larger_or_nan(x, y), 0, g),
    kinds="if",
)
_fmin = elementwise(
    "fmin",
    lambda b, x, y: b.xp.where((x <= y) | (y != y), x, y),
    lambda g, x, y: ops.where(_smaller_or_nan(x, y), g, 0),
    lambda g, x, y: ops.where(_smaller_or_nan(x, y), 0, g),
    kinds="if",
)
_within = elementwise(
    "pass_within", _pass_within, lambda g, y, low, high: _within(g, y, low=low, high=high), kinds="f", arity=2
)
_between = elementwise(
    "between",
    lambda b, x, *, low, high: clamp_array(b, x, low, high),
    lambda g, x, low, high: _within(g, x, low=low, high=high),
    kinds="f",
)


def _replace_nonfinite(b: Backend, x: Array, *, nan: float, posinf: float, neginf: float) -> Array:
    out = b.xp.where(x == math.inf, posinf, b.xp.where(b.xp.isnan(x), nan, x))
    return b.xp.where(x == -math.inf, neginf, out)


_nan_to_num = elementwise("nan_to_num", _replace_nonfinite, lambda g, x: ops.where(ops.isfinite(x), g, 0), kinds="f")


@op
def maximum(x: Tensor, y: Tensor | Number, name: str | None = None) -> Tensor:
    """The larger of each pair; NaN if either is.

    The shapes broadcast. Equal elements share the gradient.

    >>> paddle.maximum(paddle.to_tensor([1, 5]), paddle.to_tensor([3, 2])).tolist()
    [3, 5]
    """
    return _maximum(x, y)


@op
def minimum(x: Tensor, y: Tensor | Number, name: str | None = None) -> Tensor:
    """The smaller of each pair; NaN if either is.

    The shapes broadcast. Equal elements share the gradient.

    >>> paddle.minimum(paddle.to_tensor([1, 5]), paddle.to_tensor([3, 2])).tolist()
    [1, 2]
    """
    return _minimum(x, y)


@op
def fmax(x: Tensor, y: Tensor | Number, name: str | None = None) -> Tensor:
    """The larger of each pair, passing over NaN."""
    return _fmax(x, y)


@op
def fmin(x: Tensor, y: Tensor | Number, name: str | None = None) -> Tensor:
    """The smaller of each pair, passing over NaN."""
    return _fmin(x, y)


def _is_float(bound: Any) -> bool:
    return bound.dtype.kind == "f" if hasattr(bound, "dtype") else isinstance(bound, float)


def _bound(bound: Any, dtype: DataType) -> Any:
    if bound is None:
        return None
    if isinstance(bound, Tensor) and any([size != 1 for size in bound._shape]):
        return as_type(bound, dtype)
    bound = scalar_operand(bound, dtype, "A bound of clip")
    if type(bound) is int and dtype.kind == "i":  # or it would wrap around
        lowest = 0 if dtype is uint8 else -(1 << 8 * dtype.itemsize - 1)
        return sorted([lowest, bound, lowest + (1 << 8 * dtype.itemsize) - 1])[1]
    return bound


@op
def clip(
    x: Tensor, min: Tensor | float | None = None, max: Tensor | float | None = None, name: str | None = None
) -> Tensor:
    """`x` limited to `[min, max]`. Integers with a float bound give float32.

    Either bound may be None, a number or a tensor. An element that lies on a bound still gets its gradient.

    >>> paddle.clip(paddle.to_tensor([-2, 1, 9]), min=0, max=5).tolist()
    [0, 1, 5]
    """
    low: Any = min
    high: Any = max
    if x.dtype.kind == "f":
        floor, ceiling = -_FLOAT32_MAX if low is None else low, _FLOAT32_MAX if high is None else high
        are_numbers = type(floor) in REAL_TYPES and type(ceiling) in REAL_TYPES
        if are_numbers and -_FLOAT32_MAX <= floor <= ceiling <= _FLOAT32_MAX:
            return _between(x, low=-inf if low is None else float(low), high=inf if high is None else float(high))
    elif x.dtype.kind in "bi" and (_is_float(low) or _is_float(high)):
        x = as_type(x, float32)
    low, high = _bound(low, x.dtype), _bound(high, x.dtype)
    if high is None:
        return copy(x) if low is None else _at_least(x, low)
    if low is None:
        return _at_most(x, high)
    crossed = low > high
    if any_true(crossed) if isinstance(crossed, Tensor) else crossed:
        raise invalid(f"clip needs max to be greater than or equal to min, but got min {low} and max {high}")
    return _at_most(_at_least(x, low), high)


@op
def nan_to_num(
    x: Tensor, nan: float = 0.0, posinf: float | None = None, neginf: float | None = None, name: str | None = None
) -> Tensor:
    """`x` with NaN and the infinities replaced; by default with 0 and the ends of the dtype's range."""
    if x.dtype.kind == "c":
        return ops.complex(nan_to_num(ops.real(x), nan, posinf, neginf), nan_to_num(ops.imag(x), nan, posinf, neginf))
    if x.dtype.kind != "f":
        return copy(x)
    largest = _LARGEST[x.dtype.label]
    return _nan_to_num(
        x,
        nan=as_number(nan, "The nan of nan_to_num"),
        posinf=largest if posinf is None else as_number(posinf, "The posinf of nan_to_num"),
        neginf=-largest if neginf is None else as_number(neginf, "The neginf of nan_to_num"),
    )


@op(aliases={"maxnorm": "max_norm"})
def renorm(x: Tensor, p: float, axis: int, max_norm: float) -> Tensor:
    """`x` with each slice along `axis` scaled down until its `p`-norm is at most `max_norm`."""
    kept = as_axis(axis, len(x._shape), "renorm")
    check_kind("renorm", x, "f")
    if p <= 0 or max_norm < 0:
        raise invalid(f"renorm needs p > 0 and max_norm >= 0, but got {p} and {max_norm}")
    if 0 in x._shape:
        return copy(x)
    others = [other for other in range(x.ndim) if other != kept]
    norms = ops.linalg.vector_norm(widen(x), p, others, True) if others else ops.abs(widen(x))
    over = norms > max_norm
    return as_type(widen(x) * ops.where(over, max_norm / ops.where(over, norms, 1), 1), x.dtype)


clip_ = inplace(clip, one_step=True)
nan_to_num_ = inplace(nan_to_num)
renorm_ = inplace(renorm)
clamp = clip
clamp_ = clip_
