"""Reductions on torch, without the namespace's wrappers."""

import numpy as np
import torch

from paddle_backends.numpy.reductions import reduce_large
from paddle_backends.protocol import Array
from paddle_backends.quiet import quiet
from paddle_backends.torch.backend import TorchBackend
from paddle_backends.torch.vectorised import LARGE, has_short_rows


def _on_numpy(ufunc: np.ufunc, x: Array, axes: tuple[int, ...], keepdim: bool) -> Array:
    return torch.from_numpy(quiet().run(reduce_large, ufunc, x.numpy(), axes, None, bool(keepdim)))


# Given no axes, torch reduces all of them, so each route declines then.


@TorchBackend.extra
def reduce_sum(x: Array, axes: tuple[int, ...], keepdim: bool) -> Array:
    if not axes or not x.is_floating_point():
        return NotImplemented
    if len(axes) == 1:
        if x.numel() >= LARGE and has_short_rows(x, 8) and axes[0] == x.ndim - 1:
            return _on_numpy(np.add, x, axes, keepdim)
        return torch.sum(x, axes[0], bool(keepdim))
    return torch.sum(x) if len(axes) == x.ndim and not keepdim else torch.sum(x, axes, bool(keepdim))


@TorchBackend.extra
def reduce_max(x: Array, axes: tuple[int, ...], keepdim: bool) -> Array:
    if x.numel() >= LARGE and len(axes) == 1 and has_short_rows(x, 32):
        return _on_numpy(np.maximum, x, axes, keepdim)
    return torch.amax(x, axes[0] if len(axes) == 1 else axes, bool(keepdim)) if axes else NotImplemented


@TorchBackend.extra
def reduce_min(x: Array, axes: tuple[int, ...], keepdim: bool) -> Array:
    if x.numel() >= LARGE and len(axes) == 1 and has_short_rows(x, 32):
        return _on_numpy(np.minimum, x, axes, keepdim)
    return torch.amin(x, axes[0] if len(axes) == 1 else axes, bool(keepdim)) if axes else NotImplemented
