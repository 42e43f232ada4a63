"""Convolution whose taps move by learnt offsets."""

from __future__ import annotations

import math
from typing import Any

from paddle_adapter import tensor as T
from paddle_adapter.core import (
    Tensor,
    arange_on,
    as_type,
    check_kind,
    invalid,
    op,
    permuted,
    reshaped,
    widen,
)
from paddle_adapter.core.dtypes import int64
from paddle_adapter.nn import functional as F
from paddle_adapter.nn.functional.bags import bag_sums
from paddle_adapter.nn.functional.sliding import per_axis
from paddle_adapter.nn.layer.conv import _ConvNd
from paddle_adapter.vision.ops.shapes import check_shape

__all__ = ["DeformConv2D", "deform_conv2d"]


def _sample(maps: Tensor, rows: Tensor, columns: Tensor, mask: Tensor | None) -> Tensor:
    """Bilinear samples of maps [N, G, H, W, C], with zeros around them, at points [N, ..., G]: one row each."""
    b, (images, groups, height, width, _) = maps._backend, maps._shape
    inside = (rows > -1) & (rows < height) & (columns > -1) & (columns < width)
    rows, columns = T.where(inside, rows, 0.0), T.where(inside, columns, 0.0)
    top, left = T.floor(rows.detach()), T.floor(columns.detach())
    share = as_type(inside, maps.dtype) if mask is None else as_type(inside, maps.dtype) * mask
    lower, right = (rows - top) * share, columns - left
    upper = share - lower
    upper_right, lower_right = upper * right, lower * right
    weights = T.stack([upper - upper_right, upper_right, lower - lower_right, lower_right], -1)

    planes = reshaped(arange_on(b, images * groups), (images, 1, 1, 1, 1, groups))
    corner = (planes * (height + 2) + 1 + as_type(top, int64)) * (width + 2) + 1 + as_type(left, int64)
    index = T.stack([corner, corner + 1, corner + (width + 2), corner + (width + 3)], -1)
    table = T.flatten(F.pad(maps, [0, 0, 0, 0, 1, 1, 1, 1, 0, 0]), 0, 3)
    return bag_sums(table, T.flatten(weights), T.flatten(index), arange_on(b, math.prod(rows._shape) + 1) * 4)


@op
def deform_conv2d(
    x: Tensor,
    offset: Tensor,
    weight: Tensor,
    bias: Tensor | None = None,
    stride: Any = 1,
    padding: Any = 0,
    dilation: Any = 1,
    deformable_groups: int = 1,
    groups: int = 1,
    mask: Tensor | None = None,
    name: str | None = None,
) -> Tensor:
    """A convolution in which each tap moves by its (row, column) pair in `offset` and is scaled by `mask`."""
    name = "deform_conv2d"
    check_kind(name, x, "f")
    check_shape(name, "x", x, "N", "C", "H", "W")
    check_shape(name, "weight", weight, "outputs", x._shape[1] // max(groups, 1), "rows", "columns")
    (images, channels, *size), (outputs, _, *kernel) = x._shape, weight._shape
    if min(groups, deformable_groups) < 1 or any(
        [channels % groups != 0, outputs % groups != 0, channels % deformable_groups != 0]
    ):
        raise invalid(
            f"{name} cannot divide {channels} inputs and {outputs} outputs into {groups} groups "
            f"and {deformable_groups} deformable groups"
        )
    strides, dilations = per_axis(name, "stride", stride, 2), per_axis(name, "dilation", dilation, 2)
    pads, taps = per_axis(name, "padding", padding, 2, least=0), kernel[0] * kernel[1]
    counts = [(size[i] + 2 * pads[i] - dilations[i] * (kernel[i] - 1) - 1) // strides[i] + 1 for i in (0, 1)]
    check_shape(name, "offset", offset, images, 2 * deformable_groups * taps, *counts)
    wide, b = widen(x), x._backend

    def by_tap(values: Tensor) -> Tensor:
        values = reshaped(as_type(values, wide.dtype), (images, deformable_groups, *kernel, *counts))
        return permuted(values, axes=(0, 4, 5, 2, 3, 1)).contiguous()

    def points(axis: int) -> Tensor:
        origins = arange_on(b, counts[axis], wide.dtype) * strides[axis] - pads[axis]
        grid = origins[:, None, None] + arange_on(b, kernel[axis], wide.dtype) * dilations[axis]
        return by_tap(offset[:, axis::2]) + (grid[..., None] if axis else grid[..., None, None])

    if mask is not None:
        check_shape(name, "mask", mask, images, deformable_groups * taps, *counts)
        mask = by_tap(mask)
    maps = reshaped(wide, (images, deformable_groups, channels // deformable_groups, *size))
    samples = _sample(permuted(maps, axes=(0, 1, 3, 4, 2)), points(0), points(1), mask)
    samples = reshaped(samples, (images, counts[0] * counts[1], taps, groups, channels // groups))
    samples = T.flatten(permuted(samples, axes=(0, 3, 1, 2, 4)), 3)
    filters = T.flatten(permuted(as_type(weight, wide.dtype), axes=(0, 2, 3, 1)), 1)
    filters = reshaped(filters, (groups, outputs // groups, filters._shape[1]))
    out = reshaped(T.matmul(filters, samples, transpose_y=True), (images, outputs, *counts))
    return as_type(out if bias is None else out + as_type(bias, wide.dtype)[:, None, None], x.dtype)


class DeformConv2D(_ConvNd):
    """`deform_conv2d` with its weight and bias."""

    def __init__(
        self,
        in_channels: int,
        out_channels: int,
        kernel_size: Any,
        stride: Any = 1,
        padding: Any = 0,
        dilation: Any = 1,
        deformable_groups: int = 1,
        groups: int = 1,
        weight_attr: Any = None,
        bias_attr: Any = None,
    ) -> None:
        super().__init__(
            in_channels,
            out_channels,
            kernel_size,
            False,
            2,
            stride,
            padding,
            "zeros",
            0,
            dilation,
            groups,
            weight_attr,
            bias_attr,
        )
        self._deformable_groups = deformable_groups

    def forward(self, x: Tensor, offset: Tensor, mask: Tensor | None = None) -> Tensor:
        geometry = self._stride, self._padding, self._dilation, self._deformable_groups, self._groups
        return deform_conv2d(x, offset, self.weight, self.bias, *geometry, mask)
