"""Quantisation."""

from __future__ import annotations

from typing import Any

import paddle_adapter.tensor as ops
from paddle_adapter.core import Tensor
from paddle_adapter.core.dtypes import float32
from paddle_adapter.export.pir.operators.emitting import emit
from paddle_adapter.export.rewrites.levels import REWRITES
from paddle_adapter.export.writing import Writer, Writing, like_of


def _bits(highest: float) -> int | None:
    bits = int(highest).bit_length() + 1
    return bits if highest == 2 ** (bits - 1) - 1 else None


def _linear(op: str) -> Writer:
    def write(
        w: Writing, out: Tensor, x: Tensor, scale: Tensor, axis: int, highest: int, ties_away: bool = False
    ) -> Any:
        if x.dtype is not float32 or not (bits := _bits(highest)):
            return NotImplemented
        settings = {"quant_axis": axis, "bit_length": bits, "qmin": -int(highest) - 1, "qmax": int(highest)}
        mode = {"round_type": int(ties_away), "is_test": True, "only_observer": False}
        zero_point = ops.zeros(scale._shape, float32)
        return emit(w, op, (out, scale, scale, scale), x, scale, zero_point, scale, scale, **settings, **mode)[0]

    return write


def _fake(w: Writing, out: Tensor, x: Tensor, scale: Tensor, **settings: Any) -> Tensor:
    """As arithmetic, since Paddle 3.3.1's predictor fails on its own op. The gradient passes beside the rounding."""
    rounded = w.write("detach", like_of(x), REWRITES["fake_quantize"](x, scale, **settings))
    return rounded if w.source(x).stop_gradient else rounded + (x - w.write("detach", like_of(x), x))


WRITERS: dict[str, Writer] = {
    "quantize_linear": _linear("quantize_linear"),
    "dequantize_linear": _linear("dequantize_linear"),
    "fake_quantize": _fake,
}
