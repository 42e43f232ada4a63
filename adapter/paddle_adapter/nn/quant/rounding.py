"""Rounding floats to the levels of an integer type."""

from __future__ import annotations

import paddle_adapter.tensor as ops
from paddle_adapter.core import DataType, Tensor, as_type, widen


def round_half_away(x: Tensor) -> Tensor:
    whole = ops.trunc(x)
    return whole + ops.trunc((x - whole) * 2)


def scaled_to_int8(x: Tensor, scale: float, round_type: int, highest: float, lowest: float) -> Tensor:
    """`x * scale * highest` within the bounds. Halves go to even numbers for `round_type` 0, or else away from 0."""
    levels = widen(x.detach()) * (scale * highest)
    levels = round_half_away(levels) if round_type else ops.round(levels)
    return as_type(ops.clip(levels, lowest, highest), DataType.INT8)
