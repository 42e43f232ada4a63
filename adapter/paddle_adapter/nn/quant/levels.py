"""Values to whole levels and back. A value of `scale` stands for the level `highest`, and levels are held as floats.

Scales lie along `axis`, or for a negative axis there is one. Halves go to even levels, of which the lowest is
`-highest - 1`; with `ties_away` they go away from 0, and the lowest is `-highest`.
"""

from __future__ import annotations

import math
from collections.abc import Callable
from typing import Any

import paddle_adapter.tensor as ops
from paddle_adapter.core import (
    Array,
    Backend,
    Tensor,
    as_int,
    as_type,
    certainly,
    check_kind,
    invalid,
    op,
    primitive,
    same_as_first,
    unsupported,
    widen,
)
from paddle_adapter.core.memory import overwrite
from paddle_adapter.nn.quant.rounding import halves_away

FLOAT8 = {448: "float8_e4m3fn", 57344: "float8_e5m2"}
"""By their highest values."""


def highest_level(bits: int) -> int:
    if not 1 <= (bits := as_int(bits, "The number of bits")) <= 32:
        raise unsupported(f"A tensor is quantised to between 1 and 32 bits, not to {bits}")
    return 2 ** (bits - 1) - 1


# The formulas take a namespace `xp`: a backend's for arrays, or `ops` for tensors, as an export has them.


def along(xp: Any, scale: Any, x: Any, axis: int) -> Any:
    return xp.reshape(scale, () if axis < 0 else (-1, *[1] * (x.ndim - axis - 1)))


def divisor(xp: Any, scale: Any) -> Any:
    """The scale of a tensor of zeros is 0."""
    return xp.where(scale <= 1e-30, scale + 1e-6, scale)


def factor_of(xp: Any, scale: Any, highest: int) -> Any:
    return xp.reciprocal(divisor(xp, scale)) * highest


def to_levels(xp: Any, x: Any, factor: Any, *, highest: int, ties_away: bool) -> Any:
    if ties_away:
        return halves_away(xp, xp.clip(x * factor, -highest, highest))
    return xp.round(xp.clip(x * factor, -highest - 1, highest))


def to_values(xp: Any, levels: Any, scale: Any, *, highest: float) -> Any:
    return levels * scale / highest


def _there_and_back(xp: Any, x: Any, factor: Any, scale: Any, *, highest: int, ties_away: bool) -> Any:
    return to_values(xp, to_levels(xp, x, factor, highest=highest, ties_away=ties_away), scale, highest=highest)


def _in_one_pass(b: Backend, formula: Callable[..., Array], *arrays: Array, **settings: Any) -> Array:
    """As the backend runs an elementwise op: a large array goes in blocks that stay in the cache."""
    dtype = b.dtype_name(arrays[0].dtype)
    return b.elementwise("", lambda b, *parts: formula(b.xp, *parts, **settings), dtype, dtype)(*arrays)


@primitive(None, None, like=same_as_first)
def _quantize_linear(b: Backend, x: Array, scale: Array, *, axis: int, highest: int, ties_away: bool) -> Array:
    factor = factor_of(b.xp, along(b.xp, scale, x, axis), highest)
    return _in_one_pass(b, to_levels, x, factor, highest=highest, ties_away=ties_away)


@primitive(None, None, like=same_as_first)
def _dequantize_linear(b: Backend, levels: Array, scale: Array, *, axis: int, highest: float) -> Array:
    return _in_one_pass(b, to_values, levels, along(b.xp, scale, levels, axis), highest=highest)


@primitive(lambda g: g, None, like=same_as_first)
def _fake_quantize(b: Backend, x: Array, scale: Array, *, axis: int, highest: int, ties_away: bool) -> Array:
    scale = along(b.xp, scale, x, axis)
    factor = factor_of(b.xp, scale, highest)
    return _in_one_pass(b, _there_and_back, x, factor, scale, highest=highest, ties_away=ties_away)


def _fixed(x: Tensor) -> Tensor:
    return x if x.stop_gradient else x.detach()


def _scaled(apply: Callable[..., Tensor], x: Tensor, scale: Tensor, axis: int, **settings: Any) -> Tensor:
    check_kind("Quantisation", x, "f")
    if axis >= x.ndim or math.prod(scale._shape) not in (1, 1 if axis < 0 else x._shape[axis]):
        raise invalid(f"Scales of shape {list(scale._shape)} do not fit {list(x._shape)} with the quant_axis {axis}")
    wide = widen(x)
    return as_type(apply(wide, as_type(_fixed(scale), wide.dtype), axis=axis, **settings), x.dtype)


@op
def quantize_linear(x: Tensor, scale: Tensor, highest: int, axis: int = -1, ties_away: bool = False) -> Tensor:
    """The nearest levels. Those of a float8 type are its values."""
    if highest in FLOAT8 and not ties_away:
        levels = widen(_fixed(x)) * factor_of(ops, along(ops, _fixed(scale), x, axis), highest)
        return as_type(ops.cast(ops.clip(levels, -highest, highest), FLOAT8[highest]), x.dtype)
    return _scaled(_quantize_linear, _fixed(x), scale, axis, highest=highest, ties_away=ties_away)


@op
def dequantize_linear(levels: Tensor, scale: Tensor, highest: float, axis: int = -1) -> Tensor:
    """The values that levels stand for."""
    return _scaled(_dequantize_linear, _fixed(levels), scale, axis, highest=highest)


@op
def fake_quantize(x: Tensor, scale: Tensor, highest: int, axis: int = -1, ties_away: bool = True) -> Tensor:
    """The nearest values that levels stand for. The gradient passes straight through."""
    return _scaled(_fake_quantize, x, scale, axis, highest=highest, ties_away=ties_away)


@op
def peak(x: Tensor, axis: int = -1) -> Tensor:
    """The largest magnitude at each index of `axis`, or in all, as a vector."""
    return ops.reshape(ops.max(ops.abs(_fixed(x)), [at for at in range(x.ndim) if at != axis]), [-1])


@op
def follow_peak(x: Tensor, scale: Tensor, total: Tensor, count: Tensor, rate: float) -> None:
    """Move `scale` to the mean of the peaks so far, in which each weighs `rate` times as much as the next."""
    overwrite(total, total._array * rate + as_type(peak(x), total.dtype)._array)
    overwrite(count, count._array * rate + 1)
    overwrite(scale, total._array / count._array)


@op
def note_scale(record: Tensor, value: Tensor) -> None:
    """Write to a layer's own tensor, off the tape."""
    if certainly(math.prod(record._shape) != math.prod(value._shape)):
        raise invalid(f"Scales of shape {list(value._shape)} do not fit in a tensor of shape {list(record._shape)}")
    overwrite(record, ops.reshape(as_type(value, record.dtype), record._shape)._array)
