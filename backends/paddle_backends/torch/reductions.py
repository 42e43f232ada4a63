"""Reductions on torch, without the namespace's wrappers. Given no axes, torch reduces all, so each declines then."""

import math
from typing import Any

import torch

from paddle_backends.protocol import Array, Wanted
from paddle_backends.thresholds import TORCH_LARGE
from paddle_backends.torch import private
from paddle_backends.torch.backend import TorchBackend


@TorchBackend.extra
def reduce_sum(x: Array, axes: tuple[int, ...], keepdim: bool) -> Array:
    if not axes or not x.is_floating_point():
        return NotImplemented
    if len(axes) == 1:
        return torch.sum(x, axes[0], bool(keepdim))
    return torch.sum(x) if len(axes) == x.ndim and not keepdim else torch.sum(x, axes, bool(keepdim))


@TorchBackend.extra
def reduce_max(x: Array, axes: tuple[int, ...], keepdim: bool) -> Array:
    return torch.amax(x, axes[0] if len(axes) == 1 else axes, bool(keepdim)) if axes else NotImplemented


@TorchBackend.extra
def reduce_min(x: Array, axes: tuple[int, ...], keepdim: bool) -> Array:
    return torch.amin(x, axes[0] if len(axes) == 1 else axes, bool(keepdim)) if axes else NotImplemented


@TorchBackend.extra
def reduce_logsumexp(x: Array, axes: tuple[int, ...], keepdim: bool) -> Array:
    if not axes or x.numel() < TORCH_LARGE:
        return NotImplemented
    peak = x.amax(axes, True).nan_to_num_(0, 0, 0)
    # `exp2` takes half the time of `exp`. The product's rounding shows only in the terms that are too small to count.
    total = (x - peak).mul_(1 / math.log(2)).exp2_().sum(axes, bool(keepdim))
    return total.log_().add_(peak.view(total.shape))


@TorchBackend.kernel
def spread(wanted: Wanted, x: Array, *, axes: tuple[int, ...], keepdim: bool, freedom: float) -> Any:
    if wanted or not axes or x.numel() < TORCH_LARGE or not x.is_floating_point():
        return NotImplemented
    squares = private.mse_loss(x, x.mean(axes, True), 0)  # the squared deviations in one pass
    return squares.sum(axes, bool(keepdim)).div_(freedom), None
