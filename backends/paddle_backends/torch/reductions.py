"""Reductions on torch, without the namespace's wrappers. Given no axes, torch reduces all, so each declines then."""

import torch

from paddle_backends.protocol import Array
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
