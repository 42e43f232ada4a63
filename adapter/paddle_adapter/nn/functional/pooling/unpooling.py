"""Putting pooled maxima back where they came from."""

from __future__ import annotations

import math

from paddle_adapter.core import (
    IntsLike,
    Tensor,
    all_below,
    as_ints,
    as_type,
    check_kind,
    full_on,
    fused,
    invalid,
    op,
    reshaped,
)
from paddle_adapter.core.dtypes import int64
from paddle_adapter.nn.functional.pooling.boxes import plane_offsets
from paddle_adapter.nn.functional.sliding import Sizes, channels_back, channels_first, is_channels_last, per_axis
from paddle_adapter.tensor.manipulation.positions import put_at

__all__ = ["max_unpool1d", "max_unpool2d", "max_unpool3d"]


@fused("max_unpool", reads_result=False, read_for={"x": []})
def _scatter(x: Tensor, indices: Tensor, *, size: tuple[int, ...]) -> Tensor:
    area, indices = math.prod(size), as_type(indices, int64)
    if not all_below(indices, area):
        raise invalid(f"max_unpool got an index outside an output of size {list(size)}")
    zeros = full_on(x._backend, (math.prod(x._shape[:2]) * area,), 0, x.dtype)
    return reshaped(put_at(zeros, x, indices + plane_offsets(x, area)), (*x._shape[:2], *size))


def _unpool(
    name: str,
    rank: int,
    x: Tensor,
    indices: Tensor,
    kernel_size: Sizes,
    stride: Sizes | None,
    padding: Sizes,
    data_format: str,
    output_size: IntsLike | None,
) -> Tensor:
    last = is_channels_last(name, data_format, rank)
    x, indices = channels_first(name, x, rank, last), channels_first(name, indices, rank, last)
    check_kind(name, indices, "i")
    if any([ours != theirs for ours, theirs in zip(x._shape, indices._shape)]):
        raise invalid(f"{name} got values of shape {list(x._shape)} but indices of shape {list(indices._shape)}")
    kernel = per_axis(name, "kernel_size", kernel_size, rank)
    steps = kernel if stride is None else per_axis(name, "stride", stride, rank)
    pads = per_axis(name, "padding", padding, rank, 0)
    size = usual = tuple([(count - 1) * s + k - 2 * pad for count, k, s, pad in zip(x._shape[2:], kernel, steps, pads)])
    if output_size is not None:
        size = as_ints(output_size, "output_size") or usual
        if len(size) == rank + 2:
            size = size[1:-1] if last else size[2:]
        if len(size) != rank or any([abs(asked - near) >= s for asked, near, s in zip(size, usual, steps)]):
            raise invalid(f"{name} needs an output_size within a stride of {list(usual)}, but got {list(size)}")
    return channels_back(_scatter(x, indices, size=size), last)


@op
def max_unpool1d(
    x: Tensor,
    indices: Tensor,
    kernel_size: Sizes,
    stride: Sizes | None = None,
    padding: Sizes = 0,
    data_format: str = "NCL",
    output_size: IntsLike | None = None,
    name: str | None = None,
) -> Tensor:
    """Zeros, with `x` at the positions that `max_pool1d` gave as its mask."""
    return _unpool("max_unpool1d", 1, x, indices, kernel_size, stride, padding, data_format, output_size)


@op
def max_unpool2d(
    x: Tensor,
    indices: Tensor,
    kernel_size: Sizes,
    stride: Sizes | None = None,
    padding: Sizes = 0,
    data_format: str = "NCHW",
    output_size: IntsLike | None = None,
    name: str | None = None,
) -> Tensor:
    """Zeros, with `x` at the positions that `max_pool2d` gave as its mask."""
    return _unpool("max_unpool2d", 2, x, indices, kernel_size, stride, padding, data_format, output_size)


@op
def max_unpool3d(
    x: Tensor,
    indices: Tensor,
    kernel_size: Sizes,
    stride: Sizes | None = None,
    padding: Sizes = 0,
    data_format: str = "NCDHW",
    output_size: IntsLike | None = None,
    name: str | None = None,
) -> Tensor:
    """Zeros, with `x` at the positions that `max_pool3d` gave as its mask."""
    return _unpool("max_unpool3d", 3, x, indices, kernel_size, stride, padding, data_format, output_size)
