"""Pooling regions of interest to a fixed size."""

from __future__ import annotations

from typing import Any

from paddle_adapter import nn
from paddle_adapter.core import (
    Array,
    Backend,
    Tensor,
    arange_on,
    as_type,
    certainly,
    check_kind,
    invalid,
    op,
    permuted,
    primitive,
    relaid,
    reshaped,
    widen,
)
from paddle_adapter.core.dtypes import float32
from paddle_adapter.nn.functional.bags import bag_maxima, bag_sums
from paddle_adapter.nn.functional.sliding import per_axis
from paddle_adapter.tensor.manipulation.positions import take_at
from paddle_adapter.vision.ops.region_bags import Bins, region_bags
from paddle_adapter.vision.ops.shapes import check_shape

__all__ = ["PSRoIPool", "RoIAlign", "RoIPool", "psroi_pool", "roi_align", "roi_pool"]

_FEW_READS = 4
"""Gathering a pixel's channels costs about as much as reordering this many pixels of the whole map."""


@primitive()
def _bags(b: Backend, boxes: Array, counts: Array, *, shape: tuple[int, ...], bins: Bins) -> tuple[Array, ...]:
    return region_bags(b, boxes, counts, shape, bins)


def _pool(
    name: str, x: Tensor, boxes: Tensor, boxes_num: Tensor, output_size: Any, kind: str, *settings: Any
) -> Tensor:
    if boxes_num is None:
        raise AssertionError(f"{name} needs boxes_num, the number of boxes in each image")
    check_kind(name, x, "f")
    check_shape(name, "x", x, "N", "C", "H", "W")
    images, channels, height, width = x._shape
    check_shape(name, "boxes", boxes, "boxes", 4)
    check_shape(name, "boxes_num", boxes_num, images)
    if settings[0] <= 0 or height * width == 0:
        raise invalid(f"{name} needs pixels and a positive spatial_scale, but got {list(x._shape)} and {settings[0]}")
    size = per_axis(name, "output_size", output_size, 2)
    planes = size[0] * size[1] if kind == "sensitive" else 1
    if channels % planes != 0:
        raise invalid(f"{name} needs a multiple of {planes} channels for the output size {list(size)}, not {channels}")
    channels //= planes
    pixels = planes * height * width
    boxes, bins = as_type(boxes, float32 if x.dtype.is_half else x.dtype), Bins(kind, size, *settings)
    weights, index, starts = _bags(boxes, boxes_num, shape=x._shape, bins=bins)
    by_pixel = permuted(reshaped(x, (images, channels, pixels)), axes=(0, 2, 1))
    if certainly(_FEW_READS * index._shape[0] < images * pixels):
        table, index = widen(take_at(by_pixel, index // pixels, index % pixels)), arange_on(x._backend, index._shape[0])
    else:
        table = widen(reshaped(by_pixel, (images * pixels, channels)))
    pooled = bag_maxima(table, index, starts) if kind == "max" else bag_sums(table, weights, index, starts)
    return as_type(relaid(reshaped(pooled, (boxes._shape[0], *size, channels)), axes=(0, 3, 1, 2)), x.dtype)


@op
def roi_align(
    x: Tensor,
    boxes: Tensor,
    boxes_num: Tensor,
    output_size: Any,
    spatial_scale: float = 1.0,
    sampling_ratio: int = -1,
    aligned: bool = True,
    name: str | None = None,
) -> Tensor:
    """The mean of bilinear samples in each bin of each box; by default, about one sample a pixel."""
    return _pool("roi_align", x, boxes, boxes_num, output_size, "align", float(spatial_scale), sampling_ratio, aligned)


@op
def roi_pool(
    x: Tensor, boxes: Tensor, boxes_num: Tensor, output_size: Any, spatial_scale: float = 1.0, name: str | None = None
) -> Tensor:
    """The maximum over the pixels that each bin of each box touches."""
    return _pool("roi_pool", x, boxes, boxes_num, output_size, "max", float(spatial_scale))


@op
def psroi_pool(
    x: Tensor, boxes: Tensor, boxes_num: Tensor, output_size: Any, spatial_scale: float = 1.0, name: str | None = None
) -> Tensor:
    """The mean over the pixels that each bin of each box touches, in channels that belong to that bin."""
    return _pool("psroi_pool", x, boxes, boxes_num, output_size, "sensitive", float(spatial_scale))


class _RegionLayer(nn.Layer):
    def __init__(self, output_size: Any, spatial_scale: float = 1.0) -> None:
        super().__init__()
        self._output_size, self._spatial_scale = output_size, spatial_scale

    def extra_repr(self) -> str:
        return f"output_size={self._output_size}, spatial_scale={self._spatial_scale}"


class RoIAlign(_RegionLayer):
    """`roi_align` as a layer."""

    def forward(self, x: Tensor, boxes: Tensor, boxes_num: Tensor, aligned: bool = True) -> Tensor:
        return roi_align(x, boxes, boxes_num, self._output_size, self._spatial_scale, aligned=aligned)


class RoIPool(_RegionLayer):
    """`roi_pool` as a layer."""

    def forward(self, x: Tensor, boxes: Tensor, boxes_num: Tensor) -> Tensor:
        return roi_pool(x, boxes, boxes_num, self._output_size, self._spatial_scale)


class PSRoIPool(_RegionLayer):
    """`psroi_pool` as a layer."""

    def forward(self, x: Tensor, boxes: Tensor, boxes_num: Tensor) -> Tensor:
        return psroi_pool(x, boxes, boxes_num, self._output_size, self._spatial_scale)
