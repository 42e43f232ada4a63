"""The activations that Paddle extends to complex numbers. The real part chooses among their pieces."""

from __future__ import annotations

import paddle_adapter.tensor as ops
from paddle_adapter.core import Tensor


def silu(x: Tensor) -> Tensor:
    return x * ops.sigmoid(x)


def softplus(x: Tensor, beta: float, threshold: float) -> Tensor:
    scaled = x * beta
    is_linear = ops.real(scaled) > threshold
    return ops.where(is_linear, x, ops.log1p(ops.exp(ops.where(is_linear, 0, scaled))) / beta)


def log_sigmoid(x: Tensor) -> Tensor:
    is_left = ops.real(x) < 0
    return ops.where(is_left, x, 0) - ops.log1p(ops.exp(ops.where(is_left, x, -x)))


def softsign(x: Tensor) -> Tensor:
    return x / (1 + ops.abs(x))


def hardswish(x: Tensor) -> Tensor:
    return ops.where(ops.real(x) < -3, 0, ops.where(ops.real(x) > 3, x, x * (x + 3) / 6))
