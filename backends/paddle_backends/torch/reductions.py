"""Reductions on torch, without the namespace's wrappers."""

from collections.abc import Callable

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


def _extreme(own: Callable[..., Array], ufunc: np.ufunc) -> Callable[..., Array]:
    def reduce(x: Array, axes: tuple[int, ...], keepdim: bool) -> Array:
        if x.numel() >= LARGE and len(axes) == 1 and has_short_rows(x, 32):
            return _on_numpy(ufunc, x, axes, keepdim)
        return own(x, axes[0] if len(axes) == 1 else axes, bool(keepdim)) if axes else NotImplemented

    return reduce


TorchBackend.extras.update(reduce_max=_extreme(torch.amax, np.maximum), reduce_min=_extreme(torch.amin, np.minimum))
