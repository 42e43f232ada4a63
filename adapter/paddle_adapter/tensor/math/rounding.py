"""Rounding to whole numbers, decimals and neighbouring floats."""

from __future__ import annotations

import paddle_adapter.tensor as ops
from paddle_adapter.core import (
    Array,
    Backend,
    Tensor,
    as_int,
    as_type,
    copy,
    elementwise,
    filled_like,
    inplace,
    no_kernel,
    op,
)
from paddle_adapter.core.dtypes import int64
from paddle_adapter.tensor.math.signs import flat

__all__ = ["ceil", "ceil_", "floor", "floor_", "frac", "frac_", "nextafter", "round", "round_", "trunc", "trunc_"]

_floor = elementwise("floor", None, flat, kinds="f")
_ceil = elementwise("ceil", None, flat, kinds="f")
_trunc = elementwise("trunc", None, flat, kinds="f")
_round = elementwise("round", None, flat, kinds="f")
_nextafter = elementwise("nextafter", kinds="f", arity=2)


def _round_to_decimals(b: Backend, x: Array, *, decimals: int) -> Array:
    unit = 10.0 ** min(abs(decimals), 308)
    if decimals < 0:
        units = b.xp.round(x / unit)
        return b.xp.where(units == 0, units, units * unit)  # `unit` may be infinite in this dtype
    scaled = x * unit
    return b.xp.where(b.xp.isfinite(scaled), b.xp.round(scaled) / unit, x)


_round_decimals = elementwise("round_decimals", _round_to_decimals, flat, kinds="f")


def _round_integers(x: Tensor, decimals: int) -> Tensor:
    if decimals < -18:
        return filled_like(x, 0)
    unit, wide = 10**-decimals, as_type(x, int64)
    units = wide // unit
    rounds_up = 2 * (wide % unit) + (units & 1) > unit
    return as_type((units + as_type(rounds_up, int64)) * unit, x.dtype)


@op
def floor(x: Tensor, name: str | None = None) -> Tensor:
    """Each element rounded down, in the same dtype.

    >>> paddle.floor(paddle.to_tensor([1.5, -1.5])).tolist()
    [1.0, -2.0]
    """
    return copy(x) if x.dtype.kind in "bi" else _floor(x)


@op
def ceil(x: Tensor, name: str | None = None) -> Tensor:
    """Each element rounded up, in the same dtype.

    >>> paddle.ceil(paddle.to_tensor([1.5, -1.5])).tolist()
    [2.0, -1.0]
    """
    return copy(x) if x.dtype.kind in "bi" else _ceil(x)


@op
def trunc(input: Tensor, name: str | None = None) -> Tensor:
    """Each element rounded toward 0."""
    return copy(input) if input.dtype.kind in "bi" else _trunc(input)


@op
def frac(x: Tensor, name: str | None = None) -> Tensor:
    """The fractional part, with the sign of `x`."""
    return x - trunc(x)


@op
def round(x: Tensor, decimals: int = 0, name: str | None = None) -> Tensor:
    """Each element rounded to `decimals` places, with halves going to the even neighbour."""
    kind, decimals = x.dtype.kind, as_int(decimals, "The decimals of round")
    if kind == "c":
        return ops.complex(round(ops.real(x), decimals), round(ops.imag(x), decimals))
    if kind in "bi":
        return _round_integers(x, decimals) if decimals < 0 else copy(x)
    return _round(x) if decimals == 0 else _round_decimals(x, decimals=decimals)


@op
def nextafter(x: Tensor, y: Tensor, name: str | None = None) -> Tensor:
    """The float next to `x` in the direction of `y`."""
    if x.dtype.is_half:
        raise no_kernel("nextafter", x.dtype)
    return _nextafter(x, y)


floor_ = inplace(floor, one_step=True)
ceil_ = inplace(ceil, one_step=True)
trunc_ = inplace(trunc, one_step=True)
frac_ = inplace(frac)
round_ = inplace(round)
