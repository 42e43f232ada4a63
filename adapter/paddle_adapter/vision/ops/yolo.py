"""The boxes and the loss of YOLOv3's heads."""

from __future__ import annotations

from collections.abc import Sequence
from typing import Any

from paddle_adapter import tensor as T
from paddle_adapter.core import (
    Tensor,
    arange_on,
    as_type,
    constant,
    full_on,
    invalid,
    op,
    permuted,
    reshaped,
    widen,
)
from paddle_adapter.core.dtypes import int64
from paddle_adapter.nn import functional as F
from paddle_adapter.vision.ops.shapes import check_shape

__all__ = ["yolo_box", "yolo_loss"]


def _anchor_sizes(name: str, anchors: Sequence[int], like: Tensor) -> Tensor:
    if not len(anchors) or len(anchors) % 2:
        raise invalid(f"{name} needs anchors as pairs of width and height, not {list(anchors)}")
    return reshaped(constant(like._backend, list(anchors), like.dtype), (len(anchors) // 2, 2))


def _predicted(x: Tensor, anchors: Tensor, downsample_ratio: int, scale: float) -> list[tuple[Tensor, Tensor]]:
    """Along x and y, the centres and sizes that a head [N, A, fields, H, W] predicts, in fractions of the image."""
    extents = []
    for axis in (0, 1):
        count = x._shape[4 - axis]
        cells = arange_on(x._backend, count, x.dtype) - (scale - 1) / 2
        centres = (F.sigmoid(x[:, :, axis]) * scale + (cells[:, None] if axis else cells)) / count
        extents.append(
            (centres, T.exp(x[:, :, axis + 2]) * (anchors[:, axis, None, None] / (downsample_ratio * count)))
        )
    return extents


@op
def yolo_box(
    x: Tensor,
    img_size: Tensor,
    anchors: Sequence[int],
    class_num: int,
    conf_thresh: float,
    downsample_ratio: int,
    clip_bbox: bool = True,
    name: str | None = None,
    scale_x_y: float = 1.0,
    iou_aware: bool = False,
    iou_aware_factor: float = 0.5,
) -> tuple[Tensor, Tensor]:
    """Each anchor's box in pixels and its score for each class; zeros where the confidence is under `conf_thresh`."""
    sizes, kinds = _anchor_sizes("yolo_box", anchors, x), len(anchors) // 2
    check_shape("yolo_box", "x", x, "N", kinds * (5 + class_num + bool(iou_aware)), "H", "W")
    images, _, height, width = x._shape
    check_shape("yolo_box", "img_size", img_size, images, 2)
    head = reshaped(x[:, kinds:] if iou_aware else x, (images, kinds, 5 + class_num, height, width))
    confidence = F.sigmoid(head[:, :, 4])
    if iou_aware:
        confidence = confidence ** (1 - iou_aware_factor) * F.sigmoid(x[:, :kinds]) ** iou_aware_factor
    lows, highs = [], []
    for axis, (centre, size) in enumerate(_predicted(head, sizes, downsample_ratio, scale_x_y)):
        pixels, half = as_type(img_size, x.dtype)[:, 1 - axis, None, None, None], size * 0.5
        low, high = (centre - half) * pixels, (centre + half) * pixels
        lows.append(T.clip(low, min=0) if clip_bbox else low)
        highs.append(T.minimum(high, pixels - 1) if clip_bbox else high)
    dropped = confidence < conf_thresh
    boxes = T.stack([T.where(dropped, 0.0, side) for side in lows + highs], -1)
    scores = F.sigmoid(head[:, :, 5:]) * T.where(dropped, 0.0, confidence)[:, :, None]
    return T.flatten(boxes, 1, 3), T.flatten(permuted(scores, axes=(0, 1, 3, 4, 2)), 1, 3)


def _overlaps(first: Sequence[tuple[Any, Tensor]], second: Sequence[tuple[Any, Tensor]]) -> Tensor:
    """The intersection over union of boxes given as (centre, size) along each axis."""
    width, height = [
        F.relu(T.minimum(own + size * 0.5, other + span * 0.5) - T.maximum(own - size * 0.5, other - span * 0.5))
        for (own, size), (other, span) in zip(first, second)
    ]
    shared = width * height
    return shared / (first[0][1] * first[1][1] + second[0][1] * second[1][1] - shared)


def _cross_entropy(logits: Tensor, targets: Tensor) -> Tensor:
    return F.binary_cross_entropy_with_logits(logits, targets, reduction="none")


@op
def yolo_loss(
    x: Tensor,
    gt_box: Tensor,
    gt_label: Tensor,
    anchors: Sequence[int],
    anchor_mask: Sequence[int],
    class_num: int,
    ignore_thresh: float,
    downsample_ratio: int,
    gt_score: Tensor | None = None,
    use_label_smooth: bool = True,
    name: str | None = None,
    scale_x_y: float = 1.0,
) -> Tensor:
    """Each image's loss of position, class and objectness, for true boxes (x, y, w, h) in fractions of the image."""
    name, b, kinds, wide = "yolo_loss", x._backend, len(anchor_mask), widen(x)
    check_shape(name, "x", x, "N", kinds * (5 + class_num), "H", "W")
    images, _, height, width = x._shape
    check_shape(name, "gt_box", gt_box, images, "boxes", 4)
    check_shape(name, "gt_label", gt_label, *gt_box._shape[:2])
    sizes, dtype = _anchor_sizes(name, anchors, wide), wide.dtype
    if not all([0 <= at < len(anchors) // 2 for at in anchor_mask]):
        raise invalid(f"{name} got the anchor_mask {list(anchor_mask)} for {len(anchors) // 2} anchors")
    head = reshaped(wide, (images, kinds, 5 + class_num, height, width))
    truth = as_type(gt_box.detach(), dtype)
    real = T.all(truth[..., 2:] >= 1e-6, -1)
    truth = T.where(real[..., None], truth, 0.5)  # padding must give finite terms, which are then weighted by zero

    # Each true box belongs to the anchor of the most similar shape, if this head has it, in the cell of its centre.
    grid = T.stack([full_on(b, (), count, dtype) for count in (width, height)])
    shapes, spots = sizes / (grid * downsample_ratio), truth[..., :2] * grid
    best = T.argmax(_overlaps([(0, truth[..., i + 2, None]) for i in (0, 1)], [(0, shapes[:, i]) for i in (0, 1)]), -1)
    slots = [list(anchor_mask).index(at) if at in anchor_mask else -1 for at in range(len(anchors) // 2)]
    slot = constant(b, slots, int64)[best]
    cell = T.minimum(T.clip(T.floor(spots), min=0), grid - 1)
    column, row = T.unbind(as_type(cell, int64), -1)
    matched, image = real & (slot >= 0), arange_on(b, images)[:, None]
    score = as_type(matched if gt_score is None else T.where(matched, gt_score.detach(), 0.0), dtype)

    chosen = head[image, slot, :, row, column]
    misplaced = _cross_entropy(chosen[..., :2], spots - cell) + T.abs(
        chosen[..., 2:4] - T.log(truth[..., 2:] / shapes[best])
    )
    doubt = min(1 / class_num, 1 / 40) if use_label_smooth else 0.0
    classes = as_type(as_type(gt_label, int64)[..., None] == arange_on(b, class_num), dtype) * (1 - 2 * doubt) + doubt
    misnamed = T.sum(_cross_entropy(chosen[..., 5:], classes), -1)
    loss = T.sum((T.sum(misplaced, -1) * (2 - truth[..., 2] * truth[..., 3]) + misnamed) * score, 1)

    # An objectness of -1 marks a prediction that is close to a true box but not its own, and so costs nothing.
    guesses = _predicted(head.detach(), sizes[constant(b, list(anchor_mask), int64)], downsample_ratio, scale_x_y)
    flat = [(T.flatten(centre, 1)[:, None], T.flatten(size, 1)[:, None]) for centre, size in guesses]
    close = _overlaps(flat, [(truth[..., i, None], truth[..., i + 2, None]) for i in (0, 1)]) > ignore_thresh
    objectness = F.pad(-as_type(T.any(close & real[..., None], 1), dtype), [0, 0, 0, 1])
    places = T.where(matched, (slot * height + row) * width + column, -1)
    objectness = T.index_put(objectness, (image, places), score)[:, :-1]
    present = objectness > 1e-5
    costs = _cross_entropy(T.flatten(head[:, :, 4], 1), as_type(present, dtype))
    return as_type(loss + T.sum(costs * T.where(present, objectness, as_type(objectness > -0.5, dtype)), 1), x.dtype)
