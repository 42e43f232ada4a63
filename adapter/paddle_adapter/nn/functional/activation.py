"""Activation functions."""

from __future__ import annotations

import paddle_adapter.tensor as ops
from paddle_adapter.core import Tensor, op, unary

__all__ = ["relu"]

_relu = unary(
    "relu",
    lambda b, x: b.xp.maximum(x, b.xp.zeros((), dtype=x.dtype)),
    lambda g, out: ops.where(out > 0, g, 0),
    kinds="if",
)


@op
def relu(x: Tensor, name: str | None = None) -> Tensor:
    """`max(x, 0)`."""
    return _relu(x)


SELU_SCALE, SELU_ALPHA = 1.0507009873554804934193349852946, 1.6732632423543772848170429916717
