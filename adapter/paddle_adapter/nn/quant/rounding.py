"""Rounding floats to the levels of an integer type."""

from __future__ import annotations

from typing import Any

import paddle_adapter.tensor as ops
from paddle_adapter.core import DataType, Tensor, as_type, widen


def halves_away(xp: Any, x: Any) -> Any:
    """Rounding with halves away from 0, in the namespace `xp`."""
    return xp.trunc(x + x) - xp.trunc(x)


def round_half_away(x: Tensor) -> Tensor:
    return as_type(halves_away(ops, widen(x)), x.dtype)


def scaled_to_int8(x: Tensor, scale: float, round_type: int, highest: float, lowest: float) -> Tensor:
    """`x * scale * highest` within the bounds. Halves go to even numbers for `round_type` 0, or else away from 0."""
    levels = widen(x.detach()) * (scale * highest)
    levels = round_half_away(levels) if round_type else ops.round(levels)
    return as_type(ops.clip(levels, lowest, highest), DataType.INT8)
