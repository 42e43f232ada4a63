"""Pooling, resizing and grid sampling on torch."""

import math
from functools import lru_cache
from typing import Any

import torch
from torch.nn import functional

from paddle_backends.protocol import Array, Wanted
from paddle_backends.thresholds import SHORT_RUN, TORCH_WORTH_REORDERING
from paddle_backends.torch import private
from paddle_backends.torch.backend import TorchBackend
from paddle_backends.torch.bridge import bridged_linear
from paddle_backends.torch.layouts import CHANNELS_LAST, format_of, is_slow_half, laid_out_like
from paddle_backends.windows import Window

_FARTHEST = 1e6
_aten = torch.ops.aten
_MAX_BACKWARD = {2: _aten.max_pool2d_with_indices_backward.default, 3: _aten.max_pool3d_with_indices_backward.default}
_AVERAGE = {
    2: (functional.avg_pool2d, _aten.avg_pool2d_backward.default),
    3: (functional.avg_pool3d, _aten.avg_pool3d_backward.default),
}


@lru_cache(1024)
def _settings(window: Window) -> tuple[Any, ...] | None:
    """Kernel, stride, padding and ceil_mode for the same places on two or three axes, if torch can say them."""
    axes = list(zip(window.kernel, window.stride, window.before, window.after))
    if any([2 * before > k or after >= k for k, _, before, after in axes]):
        return None
    if not window.is_symmetric and not all([0 <= after - before < s for _, s, before, after in axes]):
        return None
    one, zero = ((1,), (0,)) if len(axes) == 1 else ((), ())
    return one + window.kernel, one + window.stride, zero + window.before, not window.is_symmetric


def _with_two_axes(x: Array) -> Array:
    return x.unsqueeze(2) if x.ndim == 3 else x


def _of_rank(result: Array, rank: int) -> Array:
    return result.squeeze(2) if rank == 3 else result


def _across_planes(pool: Any, x: Array, *arguments: Any) -> Any:
    """`pool(x, ...)` as a list. On the CPU it is vectorised only along last channels, so all planes go there."""
    spread = x.is_cpu and x.numel() >= TORCH_WORTH_REORDERING and x.shape[0] * x.shape[1] >= SHORT_RUN
    spread = spread and not (x.stride(1) == 1 and x.shape[1] >= SHORT_RUN)
    source = x.reshape(1, -1, *x.shape[2:]).contiguous(memory_format=CHANNELS_LAST[x.ndim]) if spread else x
    found = pool(source, *arguments)
    parts = found if isinstance(found, tuple) else (found,)
    return [part.contiguous().view(*x.shape[:2], *part.shape[2:]) for part in parts] if spread else parts


@TorchBackend.kernel
def max_pool(wanted: Wanted, x: Array, *, window: Window, with_mask: bool) -> Any:
    settings = _settings(window)
    if settings is None:
        return NotImplemented
    kernel, stride, padding, ceil_mode = settings
    source, backward = _with_two_axes(x), _MAX_BACKWARD[len(kernel)]
    forward = private.max_pool2d if len(kernel) == 2 else private.max_pool3d
    arguments = kernel, stride, padding, (1,) * len(kernel), ceil_mode
    out, mask = _across_planes(forward, source, *arguments)
    if with_mask and out.isnan().any():  # torch names a window's last NaN, not its first
        return NotImplemented
    result = (_of_rank(out, x.ndim), _of_rank(mask, x.ndim).int()) if with_mask else _of_rank(out, x.ndim)

    def pullback(g: Array) -> tuple[Array]:
        like = source.float() if is_slow_half(x) else source  # overlapping windows add up
        grad = backward(laid_out_like(_with_two_axes(g), source).to(like.dtype), like, *arguments, mask)
        return (_of_rank(grad.to(x.dtype), x.ndim),)

    return result, pullback


@TorchBackend.kernel
def avg_pool(wanted: Wanted, x: Array, *, window: Window, divisor: str) -> Any:
    settings = _settings(window)
    if settings is None or is_slow_half(x) or any([size < k for size, k in zip(window.size, window.kernel)]):
        return NotImplemented
    source, (forward, backward) = _with_two_axes(x), _AVERAGE[len(settings[0])]
    arguments = *settings, divisor == "padded", 1 if divisor == "one" else None

    size, rank = source.shape[2:], x.ndim

    def spread(g: Array) -> Array:
        like = torch.empty((*g.shape[:2], *size), dtype=g.dtype, device=g.device, memory_format=format_of(g))
        return backward(g, like, *arguments)

    (out,) = _across_planes(forward, source, *arguments)
    return _of_rank(out, rank), lambda g: [_of_rank(_across_planes(spread, _with_two_axes(g))[0], rank)]


@TorchBackend.kernel
def max_unpool(wanted: Wanted, x: Array, indices: Array, *, size: tuple[int, ...]) -> Any:
    if not x.is_cpu or not x.numel():  # only the CPU writes each row in order, so that the last write wins
        return NotImplemented
    positions, shape = indices.flatten(2).long(), (*x.shape[:2], math.prod(size))
    try:
        out = x.new_zeros(shape).scatter_(2, positions, x.flatten(2))
    except RuntimeError:
        return NotImplemented  # the portable form says that an index is outside

    def pullback(g: Array) -> tuple[Array, None]:
        writers = torch.arange(positions.shape[2], dtype=torch.int32).expand_as(positions)
        last = writers.new_empty(shape).scatter_(2, positions, writers).gather(2, positions)
        grad = g.reshape(shape).gather(2, positions)
        return (grad if last.equal(writers) else grad.masked_fill_(last != writers, 0)).view(indices.shape), None

    return out.view(*x.shape[:2], *size), pullback


@TorchBackend.kernel
@bridged_linear
def resize(x: Array, *, size: tuple[int, ...], mode: str, align_corners: bool, antialias: bool) -> Array:
    if is_slow_half(x) or not x.is_floating_point() or (antialias and 1 in size) or not x.numel():
        return NotImplemented
    corners = None if mode == "nearest" else align_corners
    out = functional.interpolate(x, size, mode=mode, align_corners=corners, antialias=antialias)
    # torch lets an infinity or NaN through a weight of 0. Either side tells if there is one.
    may_spread = mode != "nearest" and x.is_cpu and not math.isfinite(min(x, out, key=torch.numel).detach().sum())
    return NotImplemented if may_spread else out


@TorchBackend.kernel
@bridged_linear
def grid_sample(x: Array, grid: Array, *, mode: str, padding_mode: str, align_corners: bool) -> Array:
    if grid.is_cpu and grid.numel() and not torch.linalg.vector_norm(grid.detach()).item() < _FARTHEST:
        return NotImplemented  # torch turns NaN and far positions into addresses unchecked, and can crash
    return functional.grid_sample(x, grid, mode, padding_mode, align_corners)
