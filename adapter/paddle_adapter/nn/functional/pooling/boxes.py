"""The maximum and the average of boxes. A box is one bin on each spatial axis; every pooling comes down to these."""

from __future__ import annotations

import math
from collections.abc import Sequence
from functools import lru_cache
from typing import Any, Literal

import numpy as np

import paddle_adapter.tensor as ops
from paddle_adapter.core import (
    Array,
    Backend,
    Tensor,
    arange_on,
    as_type,
    fused,
    invalid,
    may_be_true,
    primitive,
    reshaped,
    widen,
)
from paddle_adapter.core.dtypes import int64
from paddle_adapter.nn.functional.sliding import map_spatial
from paddle_adapter.tensor.manipulation.positions import take_at
from paddle_backends.extras.windows import argmax_in_bins
from paddle_backends.windows import AxisMap, Bins, Table, Window, cached_if_short

Divisor = Literal["inside", "padded", "one"]


@cached_if_short
def sliding_bins(size: int, count: int, kernel: int, stride: int, before: int) -> Bins:
    def build() -> Table:
        starts = np.arange(count) * stride - before
        return starts, starts + kernel

    return Bins(size, count, build)


def bins_of(window: Window) -> list[Bins]:
    return list(map(sliding_bins, window.size, window.counts, window.kernel, window.stride, window.before))


def averaging(bins: Bins, divisor: Divisor) -> AxisMap:
    """Each bin's sum, divided by its length inside the axis, by that with the padding, or by one."""
    return _averaging(bins.size, bins.count, bins, divisor)


@cached_if_short
def _averaging(size: int, count: int, bins: Bins, divisor: Divisor) -> AxisMap:
    def build() -> Table:
        lengths: Any = bins.lengths.clip(1) if divisor == "inside" else np.ones(count)
        if divisor == "padded":  # Paddle takes the padding at the end to equal that at the start
            starts, ends = bins.build()
            lengths = (np.minimum(ends, size - starts[:1]) - starts).clip(1)
        inside = np.arange(bins.positions.shape[1]) < bins.lengths[:, None]
        return bins.positions, inside / lengths[:, None]

    return AxisMap(size, count, build)


def check_not_empty(op: str, x: Tensor) -> None:
    if 0 in x._array.shape[2:]:
        raise invalid(f"{op} has nothing to read in an input of spatial size {list(x._shape[2:])}")


def plane_offsets(x: Tensor, area: int) -> Tensor:
    """Where each [N, C] plane of `area` elements starts in a flat array, shaped to broadcast against `x`."""
    planes = x._shape[:2]
    return reshaped(arange_on(x._backend, math.prod(planes)) * area, (*planes, *[1] * (x.ndim - 2)))


def like_pooled(x: Array, counts: Sequence[int], with_mask: bool = False, **settings: Any) -> Any:
    """The shape rule for `counts` boxes along the spatial axes."""
    out = x.like((*x.shape[:2], *counts))
    return (out, out.like(dtype=np.int32)) if with_mask else out


def _like_windows(x: Array, window: Window, **settings: Any) -> Any:
    return like_pooled(x, window.counts, **settings)


@primitive(wide=True)
def _argmax(b: Backend, x: Array, *, bins: Sequence[Bins]) -> Array:
    return argmax_in_bins(b, x, bins)


@fused(
    "max_of_boxes",
    reads_result=False,
    differentiable=1,
    like=lambda x, bins, with_mask: like_pooled(x, [along.count for along in bins], with_mask),
)
def max_of_boxes(x: Tensor, *, bins: Sequence[Bins], with_mask: bool) -> Any:
    """The first maximum of each box, with its flat position if asked. An empty box gives the lowest float and -1."""
    found = _argmax(x, bins=bins)
    flat = reshaped(x, (math.prod(x._shape),))
    out = take_at(flat, as_type(found, int64) + plane_offsets(x, math.prod(x._shape[2:])))
    if may_be_true(empty := found < 0):
        out = ops.where(empty, float(ops.finfo(x.dtype).min), out)
    return (out, found) if with_mask else out


@fused("max_pool", differentiable=1, like=_like_windows)
def _max_pool(x: Tensor, *, window: Window, with_mask: bool) -> Any:
    return max_of_boxes(x, bins=bins_of(window), with_mask=with_mask)


@fused("avg_pool", reads_result=False, read_for={"x": []}, like=_like_windows)
def _avg_pool(x: Tensor, *, window: Window, divisor: Divisor) -> Tensor:
    return map_spatial(x, [averaging(bins, divisor) for bins in bins_of(window)])


def _suits_kernels(x: Tensor, window: Window) -> bool:
    """Whether there are results, and each reads some of `x`."""
    return 0 not in x._array.shape and _reads_everywhere(window)


@lru_cache(1024)
def _reads_everywhere(window: Window) -> bool:
    pads = window.before + window.after
    return 0 not in window.counts and all([pad < k for pad, k in zip(pads, window.kernel * 2)])


def max_of_windows(x: Tensor, window: Window, with_mask: bool) -> Any:
    if _suits_kernels(x, window):
        return _max_pool(x, window=window, with_mask=with_mask)
    return max_of_boxes(x, bins=bins_of(window), with_mask=with_mask)


def average_of_windows(x: Tensor, window: Window, divisor: Divisor) -> Tensor:
    if window.is_whole:
        reduce = ops.sum if divisor == "one" else ops.mean
        return as_type(reduce(widen(x), tuple(range(2, x.ndim)), keepdim=True), x.dtype)
    pool = _avg_pool if _suits_kernels(x, window) else _avg_pool.__wrapped__  # type: ignore[attr-defined]
    return pool(x, window=window, divisor=divisor)
