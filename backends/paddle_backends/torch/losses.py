"""Losses on torch."""

from typing import Any

import torch

from paddle_backends.protocol import Array, Wanted
from paddle_backends.torch import private
from paddle_backends.torch.backend import TorchBackend

_NONE, _MEAN = 0, 1  # ATen's codes for reductions
_mse_backward = torch.ops.aten.mse_loss_backward.default


@TorchBackend.kernel
def mean_squared_error(wanted: Wanted, x: Array, y: Array) -> Any:
    if x.dtype not in (torch.float32, torch.float64) or x.dtype is not y.dtype or x.shape != y.shape:
        return NotImplemented

    def pullback(g: Array) -> tuple[Array, Array | None]:
        grad = _mse_backward(g, x, y, _MEAN)
        return grad, -grad if wanted and wanted[1] else None

    return private.mse_loss(x, y, _MEAN), pullback


@TorchBackend.native
def huber_loss(x: Array, y: Array, *, delta: float) -> Array:
    return private.huber_loss(x, y, _NONE, delta) if delta > 0 else torch.zeros_like(x)


@TorchBackend.native
def binary_cross_entropy(x: Array, y: Array) -> Array:
    return torch.log1p(-x).clamp_min_(-100).lerp_(torch.log(x).clamp_min_(-100), y).neg_()
