"""Quantisation as plain arithmetic, which rounds exactly as the primitives do."""

from __future__ import annotations

from typing import Any

import paddle_adapter.tensor as ops
from paddle_adapter.core import Tensor
from paddle_adapter.nn.quant.levels import along, factor_of, to_levels, to_values


def _levels(x: Tensor, scale: Tensor, *, axis: int, highest: int, ties_away: bool) -> Tensor:
    return to_levels(ops, x, factor_of(ops, along(ops, scale, x, axis), highest), highest=highest, ties_away=ties_away)


def _values(levels: Tensor, scale: Tensor, *, axis: int, highest: float) -> Tensor:
    return to_values(ops, levels, along(ops, scale, levels, axis), highest=highest)


def _snapped(x: Tensor, scale: Tensor, *, ties_away: bool, **settings: Any) -> Tensor:
    return _values(_levels(x, scale, ties_away=ties_away, **settings), scale, **settings)


REWRITES: dict[str, Any] = {"quantize_linear": _levels, "dequantize_linear": _values, "fake_quantize": _snapped}
