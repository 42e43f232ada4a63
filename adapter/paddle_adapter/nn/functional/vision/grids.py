"""Sampling grids, whose points are (x, y) or (x, y, z) between -1 and 1."""

from __future__ import annotations

import math
from typing import Any

import paddle_adapter.tensor as ops
from paddle_adapter.core import (
    IntsLike,
    Tensor,
    arange_on,
    as_shape,
    as_type,
    check_kind,
    full_on,
    fused,
    invalid,
    op,
    permuted,
    reshaped,
    summed,
    untracked,
    widen,
)
from paddle_adapter.core.dtypes import int64
from paddle_adapter.nn.functional.pooling.boxes import check_not_empty
from paddle_adapter.nn.functional.sliding import channels_back, channels_first
from paddle_adapter.tensor.manipulation.positions import take_at

__all__ = ["affine_grid", "grid_sample"]


@op
def affine_grid(theta: Tensor, out_shape: IntsLike, align_corners: bool = True, name: str | None = None) -> Tensor:
    """For an output of shape `[N, C, *size]`, each pixel's position under its sample's matrix in `theta`."""
    check_kind("affine_grid", theta, "f")
    size = as_shape(out_shape, "affine_grid")[2:]
    rank = len(size)
    if rank not in (2, 3) or theta.ndim != 3 or theta._shape[1] != rank or theta._shape[2] != rank + 1:
        raise invalid(
            "affine_grid needs theta of shape [N, 2, 3] with 4 sizes in out_shape, or [N, 3, 4] with 5, "
            f"but got {list(theta._shape)} and {rank + 2}"
        )
    matrices = widen(theta)
    columns = reshaped(permuted(matrices, axes=(2, 0, 1)), (rank + 1, theta._shape[0], *[1] * rank, rank))
    grid = columns[rank]
    for axis, length in enumerate(size):
        steps = arange_on(theta._backend, length, matrices.dtype) * 2 + (1 - length)
        coordinates = steps / (length - 1 if align_corners and not length == 1 else length)
        grid = grid + reshaped(coordinates, (length, *[1] * (rank - axis))) * columns[rank - 1 - axis]
    return as_type(grid, theta.dtype)


def in_pixels(coordinates: Tensor, length: int, padding_mode: str, align_corners: bool) -> Tensor:
    low, span = (0.0, length - 1) if align_corners else (-0.5, length)
    offsets = (coordinates + 1) * (span / 2)
    if padding_mode == "reflection" and span != 0:
        offsets = span - ops.abs(offsets % (2 * span) - span)
    pixels = offsets + low
    if padding_mode == "zeros":
        return pixels
    return ops.where(pixels <= 0, 0.0, ops.where(pixels >= length - 1, length - 1, pixels))


def _neighbours(pixels: Tensor, length: int, mode: str, outside: int) -> list[tuple[Tensor, Tensor]]:
    """The pixels to blend along one axis, each with its weight. Those beyond the image are `outside`, and weigh 0."""
    fixed = untracked(pixels)
    if mode == "nearest":
        candidates: list[tuple[Tensor, Any]] = [(ops.round(fixed), 1.0)]
    else:
        below = ops.floor(fixed)
        share = pixels - below
        candidates = [(below, 1 - share), (below + 1, share)]
    found = []
    for position, weight in candidates:
        inside = (position >= 0) & (position < length)
        number = ops.where(inside, as_type(ops.where(inside, position, 0.0), int64), outside)
        found.append((number, as_type(inside, pixels.dtype) * weight))
    return found


@fused("blend_rows", reads_result=False, read_for={"table": ["weights"], "weights": ["table"]})
def _blend_rows(table: Tensor, rows: Tensor, weights: Tensor) -> Tensor:
    """The weighted sums of rows of `table`, where `rows` and `weights` are [terms, results]."""
    return summed(take_at(table, rows) * reshaped(weights, (*weights._shape, 1)), axes=(0,))


@fused("grid_sample", reads_result=False, read_for={"x": ["grid"]})
def _grid_sample(x: Tensor, grid: Tensor, *, mode: str, padding_mode: str, align_corners: bool) -> Tensor:
    (images, channels, *size), places = x._shape, grid._shape[1:-1]
    rank, area, count = len(size), math.prod(places), images * math.prod(size)
    points = reshaped(permuted(grid, axes=(rank + 1, *range(rank + 1))), (rank, images, area))
    corners: list[tuple[Tensor, Any]] = [(reshaped(arange_on(x._backend, images), (images, 1)), None)]
    for axis, length in enumerate(size):
        pixels = in_pixels(points[rank - 1 - axis], length, padding_mode, align_corners)
        along = _neighbours(pixels, length, mode, count)
        corners = [
            (row * length + position, share if weight is None else weight * share)
            for row, weight in corners
            for position, share in along
        ]
    rows, weights = [reshaped(ops.stack(parts), (len(corners), images * area)) for parts in zip(*corners)]
    # What lies outside reads a last row of zeros, since a weight of 0 would not silence an infinite pixel.
    table = ops.concat(
        [reshaped(channels_back(x, True), (count, channels)), full_on(x._backend, (1, channels), 0, x.dtype)]
    )
    out = reshaped(_blend_rows(table, ops.clip(rows, None, count), weights), (images, *places, channels))
    return channels_first("grid_sample", out, rank, True)


@op
def grid_sample(
    x: Tensor,
    grid: Tensor,
    mode: str = "bilinear",
    padding_mode: str = "zeros",
    align_corners: bool = True,
    name: str | None = None,
) -> Tensor:
    """The values of `x` at the points of `grid`, which is `[N, *size, 2]` for images or `[N, *size, 3]` for volumes.

    A point is (x, y), width first, from -1 to 1. With `align_corners`, the default here but not in PyTorch, those ends
    are the centres of the corner pixels, and otherwise their outer edges. `mode` is "bilinear" or "nearest".
    `padding_mode` says what lies outside: "zeros", "border" or "reflection".

    >>> image, top_middle = paddle.to_tensor([[[[0.0, 4.0], [8.0, 8.0]]]]), paddle.to_tensor([[[[0.0, -1.0]]]])
    >>> paddle.nn.functional.grid_sample(image, top_middle).item()
    2.0
    """
    check_kind("grid_sample", x, "f")
    if mode not in ("bilinear", "nearest"):
        raise invalid(f"grid_sample needs the mode 'bilinear' or 'nearest', not {mode!r}")
    if padding_mode not in ("zeros", "border", "reflection"):
        raise invalid(f"grid_sample needs the padding_mode 'zeros', 'border' or 'reflection', not {padding_mode!r}")
    if x.ndim not in (4, 5) or grid.ndim != x.ndim or grid._shape[0] != x._shape[0] or grid._shape[-1] != x.ndim - 2:
        raise invalid(f"grid_sample cannot sample an input of shape {list(x._shape)} at a grid of {list(grid._shape)}")
    check_not_empty("grid_sample", x)
    source = widen(x)
    settings: dict[str, Any] = {"mode": mode, "padding_mode": padding_mode, "align_corners": bool(align_corners)}
    return as_type(_grid_sample(source, as_type(grid, source.dtype), **settings), x.dtype)
