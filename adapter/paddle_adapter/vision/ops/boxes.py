"""Anchor boxes, and boxes written as changes to them."""

from __future__ import annotations

import math
from collections.abc import Sequence
from typing import Any

from paddle_adapter import tensor as T
from paddle_adapter.core import (
    Tensor,
    arange_on,
    as_number,
    as_type,
    constant,
    invalid,
    op,
)
from paddle_adapter.core.dtypes import float32
from paddle_adapter.vision.ops.shapes import check_shape

__all__ = ["box_coder", "prior_box"]


def _listed(values: Any) -> list[float]:
    return [float(value) for value in (values if isinstance(values, list | tuple) else [values])]


def _prior_sizes(
    min_sizes: list[float], max_sizes: list[float], aspect_ratios: list[float], flip: bool, large_second: bool
) -> list[tuple[float, float]]:
    if max_sizes and len(max_sizes) != len(min_sizes):
        raise invalid(f"prior_box needs a max size for each min size, but got {max_sizes} for {min_sizes}")
    ratios = [1.0]
    for ratio in aspect_ratios:
        if all([abs(ratio - known) >= 1e-6 for known in ratios]):
            ratios += [ratio, 1 / ratio] if flip else [ratio]
    sizes = []
    for at, least in enumerate(min_sizes):
        own = [(least * math.sqrt(ratio), least / math.sqrt(ratio)) for ratio in ratios]
        if max_sizes:
            side = math.sqrt(least * max_sizes[at])
            own.insert(1 if large_second else len(own), (side, side))
        sizes += own
    return sizes


@op
def prior_box(
    input: Tensor,
    image: Tensor,
    min_sizes: Any,
    max_sizes: Any = None,
    aspect_ratios: Any = [1.0],
    variance: Sequence[float] = [0.1, 0.1, 0.2, 0.2],
    flip: bool = False,
    clip: bool = False,
    steps: Sequence[float] = [0.0, 0.0],
    offset: float = 0.5,
    min_max_aspect_ratios_order: bool = False,
    name: str | None = None,
) -> tuple[Tensor, Tensor]:
    """SSD's anchors for each cell of `input`, in fractions of `image`, and their variances: both [H, W, anchors, 4]."""
    check_shape("prior_box", "input", input, "N", "C", "H", "W")
    check_shape("prior_box", "image", image, "N", "C", "H", "W")
    if len(_listed(steps)) != 2 or len(variance) != 4:
        raise invalid(f"prior_box needs 2 steps and 4 variances, not {steps} and {variance}")
    largest = [] if max_sizes is None else _listed(max_sizes)
    sizes = _prior_sizes(_listed(min_sizes), largest, _listed(aspect_ratios), flip, min_max_aspect_ratios_order)
    b, dtype = input._backend, float32 if input.dtype.is_half else input.dtype
    reaches, sides = constant(b, [[-w / 2, -h / 2, w / 2, h / 2] for w, h in sizes], dtype), []
    for axis in (0, 1):
        cells, pixels = input._shape[3 - axis], image._shape[3 - axis]
        centres = (arange_on(b, cells, dtype) + offset) * (steps[axis] if all(steps) else pixels / cells)
        side = (centres[:, None, None] + reaches) / pixels
        # Each axis fills its own two coordinates, so that one sum makes the grid.
        sides.append((T.clip(side, 0, 1) if clip else side) * constant(b, [1 - axis, axis] * 2, dtype))
    boxes = as_type(sides[0] + sides[1][:, None], input.dtype)
    variances = constant(b, [list(variance)] * len(sizes), input.dtype)
    return boxes, T.expand_as(variances, boxes).contiguous()


@op
def anchor_generator(
    input: Tensor,
    anchor_sizes: Sequence[float],
    aspect_ratios: Sequence[float],
    variances: Sequence[float],
    stride: Sequence[float] = (16.0, 16.0),
    offset: float = 0.5,
) -> tuple[Tensor, Tensor]:
    """Faster R-CNN's anchors for each cell of `input`, in pixels, and their variances: both [H, W, anchors, 4]."""
    check_shape("anchor_generator", "input", input, "N", "C", "H", "W")
    if len(stride) != 2 or len(variances) != 4:
        raise invalid(f"anchor_generator needs 2 strides and 4 variances, not {stride} and {variances}")
    b, dtype, reaches = input._backend, input.dtype, []
    anchor_sizes = [as_number(size, "An anchor size") for size in anchor_sizes]
    for ratio in aspect_ratios:
        width = math.floor(math.sqrt(stride[0] * stride[1] / ratio) + 0.5)
        cell = width / stride[0], math.floor(width * ratio + 0.5) / stride[1]
        reaches += [[sign * (size * side - 1) / 2 for sign in (-1, 1) for side in cell] for size in anchor_sizes]
    x, y = [arange_on(b, input._shape[3 - at], dtype) * step + offset * (step - 1) for at, step in enumerate(stride)]
    across, down = constant(b, [1, 0, 1, 0], dtype), constant(b, [0, 1, 0, 1], dtype)
    boxes = x[:, None, None] * across + constant(b, reaches, dtype) + y[:, None, None, None] * down
    return boxes, T.expand_as(constant(b, list(variances), dtype), boxes).contiguous()


def _extents(boxes: Tensor, pixel: int) -> list[tuple[Tensor, Tensor]]:
    """The centre and the size along x, and along y."""
    corners = T.unbind(boxes, -1)
    sizes = [corners[axis + 2] - corners[axis] + pixel for axis in (0, 1)]
    return [(low + size * 0.5, size) for low, size in zip(corners, sizes)]


def decoded(anchors: Tensor, changes: Sequence[Tensor], pixel: int) -> list[Tensor]:
    """The four coordinates of `anchors`, shifted by two `changes` and scaled by the exponentials of two more."""
    lows, highs = [], []
    for axis, (centre, size) in enumerate(_extents(anchors, pixel)):
        moved, half = changes[axis] * size + centre, T.exp(changes[axis + 2]) * (size * 0.5)
        lows.append(moved - half)
        highs.append(moved + half - pixel if pixel else moved + half)
    return lows + highs


@op
def box_coder(
    prior_box: Tensor,
    prior_box_var: Tensor | Sequence[float] | None,
    target_box: Tensor,
    code_type: str = "encode_center_size",
    box_normalized: bool = True,
    axis: int = 0,
    name: str | None = None,
) -> Tensor:
    """Each target [N, 4] as a change to each prior, or boxes from changes [N, M, 4], whose `axis` shares priors."""
    name, pixel = "box_coder", int(not box_normalized)
    check_shape(name, "prior_box", prior_box, "M", 4)
    if not isinstance(prior_box_var, Tensor):
        variances = constant(prior_box._backend, [1] * 4 if prior_box_var is None else prior_box_var, target_box.dtype)
        check_shape(name, "prior_box_var", variances, 4)
    else:
        check_shape(name, "prior_box_var", variances := prior_box_var, *prior_box._shape)
    if code_type == "encode_center_size":
        check_shape(name, "target_box", target_box, "N", 4)
        shifts, growths, scales = [], [], T.unbind(variances, -1)
        for at, (prior, target) in enumerate(zip(_extents(prior_box, pixel), _extents(target_box[:, None], pixel))):
            shifts.append((target[0] - pixel / 2 - prior[0]) / (prior[1] * scales[at]))
            growths.append((T.log(T.abs(target[1])) - T.log(T.abs(prior[1]))) / scales[at + 2])
        return T.stack(shifts + growths, -1)
    if code_type != "decode_center_size" or axis not in (0, 1):
        raise invalid(f"{name} does encode_center_size or decode_center_size on axis 0 or 1, not {code_type} on {axis}")
    count = prior_box._shape[0]
    check_shape(name, "target_box", target_box, *((count, "M") if axis else ("N", count)), 4)
    if axis:
        prior_box, variances = prior_box[:, None], T.unsqueeze(variances, -2)
    changes = [change * scale for change, scale in zip(T.unbind(target_box, -1), T.unbind(variances, -1))]
    return T.stack(decoded(prior_box, changes, pixel), -1)
