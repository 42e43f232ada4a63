"""Region proposals, and their levels in a feature pyramid."""

from __future__ import annotations

import math
from typing import Any

from paddle_adapter import tensor as T
from paddle_adapter.core import (
    Array,
    Backend,
    Tensor,
    any_true,
    arange_on,
    as_type,
    full_on,
    invalid,
    op,
    permuted,
    primitive,
    reshaped,
    widen,
)
from paddle_adapter.core.dtypes import int32
from paddle_adapter.core.early_checks import check_repeats
from paddle_adapter.tensor.manipulation.positions import put_at
from paddle_adapter.vision.ops import suppression
from paddle_adapter.vision.ops.boxes import decoded
from paddle_adapter.vision.ops.shapes import check_shape
from paddle_adapter.vision.ops.suppression import Greedy

__all__ = ["distribute_fpn_proposals", "generate_proposals"]

_MOST_GROWTH = math.log(1000 / 16)


@primitive(wide=True)
def _proposals(b: Backend, boxes: Array, scores: Array, usable: Array, *, rule: Greedy, limit: int) -> Any:
    return suppression.proposals(b, boxes, scores, usable, rule, limit)


def _best(scores: Tensor, count: int) -> Tensor:
    is_all = count <= 0 or not count < scores._shape[1]
    return T.argsort(scores, 1, True, True)[:, : count if count > 0 else None] if is_all else T.topk(scores, count)[1]


@op
def generate_proposals(
    scores: Tensor,
    bbox_deltas: Tensor,
    img_size: Tensor,
    anchors: Tensor,
    variances: Tensor,
    pre_nms_top_n: int = 6000,
    post_nms_top_n: int = 1000,
    nms_thresh: float = 0.5,
    min_size: float = 0.1,
    eta: float = 1.0,
    pixel_offset: bool = False,
    return_rois_num: bool = False,
    name: str | None = None,
) -> tuple[Tensor, Tensor, Tensor | None]:
    """The best anchors, changed, clipped to their image and thinned out: boxes, scores and their count by image."""
    name, pixel = "generate_proposals", int(pixel_offset)
    check_shape(name, "scores", scores, "N", "A", "H", "W")
    images, kinds, height, width = scores._shape
    check_shape(name, "bbox_deltas", bbox_deltas, images, 4 * kinds, height, width)
    check_shape(name, "img_size", img_size, images, 2)
    count = height * width * kinds
    anchors, variances = T.flatten(anchors, 0, -2), T.flatten(variances, 0, -2)
    check_shape(name, "flattened anchors", anchors, count, 4)
    check_shape(name, "flattened variances", variances, count, 4)
    scores = reshaped(permuted(scores.detach(), axes=(0, 2, 3, 1)), (images, count))
    best = _best(scores, pre_nms_top_n)
    deltas = reshaped(bbox_deltas.detach(), (images, kinds, 4, height * width))
    changes = deltas[arange_on(best._backend, images)[:, None], best % kinds, :, best // kinds] * variances[best]
    shifts, growths = T.unbind(changes[..., :2], -1), T.unbind(T.clip(changes[..., 2:], max=_MOST_GROWTH), -1)
    ends = T.unbind(as_type(img_size, changes.dtype)[:, None] - pixel, -1)[::-1] * 2
    corners = [
        T.clip(T.minimum(*pair), min=0) for pair in zip(decoded(anchors[best], [*shifts, *growths], pixel), ends)
    ]
    usable = T.minimum(corners[2] - corners[0], corners[3] - corners[1]) + pixel >= max(min_size, 1.0)
    rule, limit = Greedy(nms_thresh, pixel, eta), post_nms_top_n or -1
    boxes, kept, counts = _proposals(
        T.stack(corners, -1), T.take_along_axis(scores, best, 1, False), usable, rule=rule, limit=limit
    )
    return boxes, kept, counts if return_rois_num else None


@op
def distribute_fpn_proposals(
    fpn_rois: Tensor,
    min_level: int,
    max_level: int,
    refer_level: int,
    refer_scale: int,
    pixel_offset: bool = False,
    rois_num: Tensor | None = None,
    name: str | None = None,
) -> tuple[list[Tensor], Tensor, list[Tensor] | None]:
    """The boxes of each level by size, each box's place in their concatenation, and each level's counts by image."""
    name = "distribute_fpn_proposals"
    check_repeats(max_level, "max_level")
    if not 0 < min_level < max_level:
        raise AssertionError(f"{name} needs 0 < min_level < max_level, not {min_level} and {max_level}")
    check_shape(name, "fpn_rois", fpn_rois, "boxes", 4)
    left, top, right, bottom = T.unbind(widen(fpn_rois.detach()), 1)
    width, height, pixel = right - left, bottom - top, int(pixel_offset)
    area = T.where(T.minimum(width, height) >= 0, (width + pixel) * (height + pixel), 0.0)
    levels = T.floor(T.log2(T.sqrt(area) / refer_scale + 1e-6) + refer_level)
    levels = T.clip(T.nan_to_num(levels), min_level, max_level)  # so that every box has a level
    members = [T.nonzero(levels == level)[:, 0] for level in range(min_level, max_level + 1)]
    order = T.concat(members)
    numbers = arange_on(order._backend, order._shape[0], int32)
    places = put_at(numbers, numbers, order)[:, None]
    counts = None
    if rois_num is not None:
        if any_true(T.sum(rois_num) != fpn_rois._shape[0]):
            raise invalid(f"The counts {rois_num.tolist()} do not add up to the {fpn_rois._shape[0]} boxes")
        bounds = T.cumsum(T.concat([full_on(rois_num._backend, (1,), 0, rois_num.dtype), rois_num]), 0, "int64")
        before = [T.searchsorted(own, bounds, out_int32=True) for own in members]
        counts = [own[1:] - own[:-1] for own in before]
    return [T.gather(fpn_rois, own) for own in members], places, counts
