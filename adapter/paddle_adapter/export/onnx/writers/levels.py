"""Quantisation to 8 bits or fewer, as the QuantizeLinear and DequantizeLinear that engines run on integers."""

from __future__ import annotations

from typing import Any

import numpy as np

import paddle_adapter.tensor as ops
from paddle_adapter.core import Tensor, as_type
from paddle_adapter.core.dtypes import float32, int8
from paddle_adapter.export.onnx.table import frozen, node, writes
from paddle_adapter.export.writing import Writing
from paddle_adapter.graph.trial import shape_only
from paddle_adapter.nn.quant.levels import along, divisor

_HIGHEST = 127


def _grid(w: Writing, x: Tensor, scale: Tensor, axis: int, highest: float) -> tuple[Tensor, Tensor] | None:
    """The distance between levels, and the zero point; or None if int8 does not serve."""
    scale = frozen(w, scale)
    if x.dtype is not float32 or not 1 <= highest <= _HIGHEST or (known := w.known(scale)) is None or known.min() < 0:
        return None
    step = ops.reshape(divisor(ops, scale) / highest, [] if axis < 0 else [-1])
    return step, as_type(step * 0, int8)


@writes("quantize_linear")
def _quantize(w: Writing, out: Tensor, x: Tensor, scale: Tensor, axis: int, highest: int, ties_away: bool) -> Any:
    if ties_away or not (grid := _grid(w, x, scale, axis, highest)):
        return NotImplemented
    if highest < _HIGHEST:
        step = along(ops, grid[0], x, axis)
        x = ops.minimum(ops.maximum(x, step * (-highest - 1)), step * highest)
    return node(w, "QuantizeLinear", shape_only(out._shape, int8), x, *grid, axis=None if axis < 0 else axis)


def _as_int8(w: Writing, levels: Tensor) -> Tensor | None:
    """If they are a weight's, or were int8 before."""
    if (known := w.known(fixed := frozen(w, levels))) is not None:
        return as_type(fixed, int8) if np.array_equal(known, known.clip(-_HIGHEST - 1, _HIGHEST).round()) else None
    maker = getattr(w.source(levels), "node", None)
    return w.stand_in(maker.args[0]) if maker and maker.type == "Cast" and maker.args[0].dtype is int8 else None


@writes("dequantize_linear")
def _dequantize(w: Writing, out: Tensor, levels: Tensor, scale: Tensor, axis: int, highest: float) -> Any:
    if not (grid := _grid(w, levels, scale, axis, highest)) or (whole := _as_int8(w, levels)) is None:
        return NotImplemented
    return node(w, "DequantizeLinear", out, whole, *grid, axis=None if axis < 0 else axis)
