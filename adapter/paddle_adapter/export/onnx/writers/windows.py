"""Convolution and pooling."""

from __future__ import annotations

import math
from collections.abc import Sequence
from typing import Any

import paddle_adapter.tensor as ops
from paddle_adapter.core import Tensor, as_type, certainly, is_known, largest, same_shape
from paddle_adapter.core.dtypes import float64, int64
from paddle_adapter.export.onnx.table import is_one, node, writes
from paddle_adapter.export.onnx.writers.indexing import gather
from paddle_adapter.export.onnx.writers.layout import reshape
from paddle_adapter.export.onnx.writers.slices import pad
from paddle_adapter.export.writing import Writing, like_of
from paddle_adapter.graph.trial import shape_only
from paddle_backends.windows import Window

_PLANES = [(0, 0), (0, 0)]


def _gives(count: Any, room: Any, stride: int) -> bool:
    """ONNX Runtime, like Paddle, rounds a negative quotient toward zero."""
    truncated = largest(room, 0) // stride - largest(-room, 0) // stride
    return certainly(room // stride + 1 == count) or certainly(truncated + 1 == count)


def _fixed_pads(window: Window) -> list[int] | None:
    """The padding at each start and then each end that gives the window's counts at every size, if there is one."""
    if not is_known(*window.before, *window.kernel, *window.stride) or min(window.before) < 0:
        return None
    ends = []
    for size, k, s, d, before, count, after in zip(
        window.size, window.kernel, window.stride, window.dilation, window.before, window.counts, window.after
    ):
        room, tries = size + before - (k - 1) * d - 1, [before, *range(before + k * d + s)]
        if is_known(after):
            tries = [end for end in (before, max(after, 0)) if end >= after]
        ends.append(next((end for end in tries if _gives(count, room + end, s)), -1))
    return None if -1 in ends else [*window.before, *ends]


def _padded(w: Writing, x: Tensor, window: Window, value: float = 0) -> Tensor:
    """`x` with all that the window reads around it."""
    return pad(w, x, [*_PLANES, *zip(window.before, [largest(after, 0) for after in window.after])], value)


@writes("conv")
def _conv(w: Writing, out: Tensor, x: Tensor, weight: Tensor, bias: Any, window: Window, groups: int) -> Any:
    if x.dtype is float64:
        return NotImplemented
    x = x if (pads := _fixed_pads(window)) else _padded(w, x, window)
    kernel = window.kernel if is_known(*window.kernel) else None
    settings = {"kernel_shape": kernel, "strides": window.stride, "dilations": window.dilation, "group": groups}
    return node(w, "Conv", out, x, weight, bias, pads=pads, **settings)


@writes("conv_transpose")
def _conv_transpose(w: Writing, out: Tensor, x: Tensor, weight: Tensor, bias: Any, window: Window, groups: int) -> Any:
    """The window slides over the result. What it does not reach at the end is padding."""
    if x.dtype is float64:
        return NotImplemented
    settings = {"strides": window.stride, "dilations": window.dilation, "group": groups}
    if is_known(*window.before, *window.after) and min(window.before) >= 0:
        pads, beyond = [*window.before, *[max(end, 0) for end in window.after]], [max(-end, 0) for end in window.after]
        if all([extra < stride for extra, stride in zip(beyond, window.stride)]):
            return node(w, "ConvTranspose", out, x, weight, bias, pads=pads, output_padding=beyond, **settings)
    sizes = [size + before + after for size, before, after in zip(window.size, window.before, window.after)]
    whole = node(w, "ConvTranspose", like_of(out, [*out._shape[:2], *sizes]), x, weight, **settings)
    cropped = pad(w, whole, [*_PLANES, *[(-before, -after) for before, after in zip(window.before, window.after)]])
    return cropped if bias is None else cropped + reshape(w, bias, [out._shape[1], *[1] * len(sizes)])


def _pool_pads(window: Window) -> list[int] | None:
    pads = _fixed_pads(window)
    return pads if pads and all([width < k for width, k in zip(pads, window.kernel * 2)]) else None


def _is_adaptive(window: Window) -> bool:
    """Adaptive pooling slides a window where its count divides the size, and then the kernel may be unknown."""
    covered = [k * count for k, count in zip(window.kernel, window.counts)]
    is_tiling = same_shape(covered, window.size) and same_shape(window.kernel, window.stride)
    return not is_known(*window.kernel) and is_tiling and all([certainly(width == 0) for width in window.before])


@writes("max_pool")
def _max_pool(w: Writing, outs: Any, x: Tensor, window: Window, with_mask: bool) -> Any:
    if window.is_whole and not with_mask:
        return ops.amax(x, list(range(2, x.ndim)), keepdim=True)
    if _is_adaptive(window):
        return _adaptive_max_pool(w, outs, x, window.counts, with_mask)
    pads = _pool_pads(window)
    settings = {"kernel_shape": window.kernel, "strides": window.stride, "pads": pads}
    if not with_mask:
        return node(w, "MaxPool", outs, x if pads else _padded(w, x, window, -math.inf), **settings)
    if not pads:
        return NotImplemented
    out, places = node(w, "MaxPool", (outs[0], shape_only(outs[0]._shape, int64)), x, **settings)
    return out, places % math.prod(window.size)


@writes("avg_pool")
def _avg_pool(w: Writing, out: Tensor, x: Tensor, window: Window, divisor: str) -> Any:
    if _is_adaptive(window) and divisor != "one":
        return _adaptive_avg_pool(w, out, x, window.counts)
    if x.dtype is float64:
        return NotImplemented
    pads, settings = _pool_pads(window), {"kernel_shape": window.kernel, "strides": window.stride}
    if pads and (divisor != "padded" or all([end <= start for start, end in zip(pads, pads[len(window.size) :])])):
        means = node(w, "AveragePool", out, x, pads=pads, count_include_pad=int(divisor != "inside"), **settings)
    else:
        means = node(w, "AveragePool", out, _padded(w, x, window), **settings)
        if divisor != "one":
            margins = window.before if divisor == "padded" else [0] * len(window.size)
            counted = ops.ones([1, 1, *[size + 2 * margin for size, margin in zip(window.size, margins)]], x.dtype)
            ends = zip(window.before, window.after, margins)
            counted = pad(w, counted, [*_PLANES, *[(start - m, largest(end, 0) - m) for start, end, m in ends]])
            return means / node(w, "AveragePool", like_of(out, [1, 1, *window.counts]), counted, **settings)
    return means * math.prod(window.kernel) if divisor == "one" else means


def _even_bins(w: Writing, size: Any, count: Any) -> tuple[Tensor, Tensor]:
    """Where each bin starts and ends, as columns."""
    bins = w.write("arange", shape_only([count, 1], int64))
    return bins * size // count, (bins * size + (size + count - 1)) // count


def _tiles(x: Tensor, counts: Sequence[Any]) -> bool:
    return is_known(*x._shape[2:], *counts) and not any([size % n for size, n in zip(x._shape[2:], counts)])


@writes("adaptive_avg_pool")
def _adaptive_avg_pool(w: Writing, out: Tensor, x: Tensor, counts: Sequence[Any]) -> Any:
    if all(map(is_one, counts)):
        return ops.mean(x, list(range(2, x.ndim)), keepdim=True)
    if _tiles(x, counts):
        return NotImplemented
    for axis, (size, count) in enumerate(zip(x._shape[2:], counts), 2):
        if not certainly(size == count):
            (starts, ends), places = _even_bins(w, size, count), w.write("arange", shape_only([size], int64))
            shares = as_type((places >= starts) & (places < ends), x.dtype) / as_type(ends - starts, x.dtype)
            x = ops.moveaxis(ops.matmul(ops.moveaxis(x, axis, -1), shares, transpose_y=True), -1, axis)
    return x


@writes("adaptive_max_pool")
def _adaptive_max_pool(w: Writing, out: Tensor, x: Tensor, counts: Sequence[Any], with_mask: bool) -> Any:
    if with_mask or _tiles(x, counts):
        return NotImplemented
    for axis, (size, count) in enumerate(zip(x._shape[2:], counts), 2):
        if not is_one(count):
            (starts, ends), longest = _even_bins(w, size, count), size // count + 2
            places = ops.minimum(starts + w.write("arange", shape_only([longest], int64)), ends - 1)
            x = gather(w, like_of(x, [*x._shape[:axis], count, longest, *x._shape[axis + 1 :]]), x, places, axis)
        x = ops.amax(x, axis, keepdim=True) if is_one(count) else ops.amax(x, axis + 1)
    return x
