"""Non-maximum suppression."""

from __future__ import annotations

from collections.abc import Sequence
from typing import Any

from paddle_adapter import tensor as T
from paddle_adapter.core import (
    Array,
    Backend,
    Tensor,
    arange_on,
    as_count,
    as_int,
    as_type,
    check_kind,
    constant,
    invalid,
    op,
    primitive,
    unsupported,
)
from paddle_adapter.vision.ops import suppression
from paddle_adapter.vision.ops.shapes import check_shape
from paddle_adapter.vision.ops.suppression import Decay, Greedy, Quota

__all__ = ["matrix_nms", "multiclass_nms3", "nms"]


@primitive(wide=True)
def _survivors(b: Backend, boxes: Array, groups: Array | None, *, rule: Greedy, limit: int) -> Array:
    return suppression.surviving_boxes(b, boxes, groups, rule, limit)


@primitive(wide=True)
def _detections(b: Backend, boxes: Array, scores: Array, counts: Array | None, *, quota: Quota, rule: Any) -> Any:
    return suppression.detections(b, boxes, scores, counts, quota, rule)


@op
def nms(
    boxes: Tensor,
    iou_threshold: float = 0.3,
    scores: Tensor | None = None,
    category_idxs: Tensor | None = None,
    categories: Sequence[int] | None = None,
    top_k: int | None = None,
) -> Tensor:
    """The positions of the boxes that no better one of their category overlaps by over the threshold, best first."""
    check_kind("nms", boxes, "f")
    check_shape("nms", "boxes", boxes, "boxes", 4)
    order, count = None, boxes._shape[0]
    if scores is not None:
        check_shape("nms", "scores", scores, count)
        order = T.argsort(scores.detach(), descending=True, stable=True)
    if category_idxs is not None:
        if categories is None:
            raise AssertionError("nms needs the list of categories along with category_idxs")
        check_shape("nms", "category_idxs", category_idxs, count)
        order = arange_on(boxes._backend, count) if order is None else order
        wanted = constant(boxes._backend, [as_int(one, "A category") for one in categories], category_idxs.dtype)
        order = order[T.isin(category_idxs[order], wanted)]
        category_idxs = category_idxs[order]
    rule, limit = Greedy(iou_threshold), -1 if top_k is None else as_count(top_k, "top_k")
    kept = _survivors(boxes if order is None else boxes[order], category_idxs, rule=rule, limit=limit)
    return kept if order is None else order[kept]


def _detect(name: str, boxes: Tensor, scores: Tensor, counts: Tensor | None, quota: Quota, rule: Any) -> Any:
    check_kind(name, boxes, "f")
    if boxes.ndim == 3 and boxes._shape[2] > 4:
        raise unsupported(f"{name} takes boxes of 4 coordinates, not polygons of {boxes._shape[2]}")
    if counts is None:
        check_shape(name, "bboxes", boxes, "N", "boxes", 4)
        check_shape(name, "scores", scores, boxes._shape[0], "classes", boxes._shape[1])
    else:
        check_shape(name, "bboxes", boxes, *scores._shape, 4)
    return _detections(boxes, as_type(scores, boxes.dtype), counts, quota=quota, rule=rule)


@op
def matrix_nms(
    bboxes: Tensor,
    scores: Tensor,
    score_threshold: float,
    post_threshold: float,
    nms_top_k: int,
    keep_top_k: int,
    use_gaussian: bool = False,
    gaussian_sigma: float = 2.0,
    background_label: int = 0,
    normalized: bool = True,
    return_index: bool = False,
    return_rois_num: bool = True,
    name: str | None = None,
) -> tuple[Tensor, Tensor | None, Tensor | None]:
    """Rows of (class, score, box) with scores lowered by overlap, their count by image, and their boxes' places."""
    quota = Quota(score_threshold, background_label, nms_top_k, keep_top_k)
    rule = Decay(post_threshold, int(not normalized), gaussian_sigma if use_gaussian else None)
    rows, index, counts = _detect("matrix_nms", bboxes, scores, None, quota, rule)
    return rows, counts if return_rois_num else None, index if return_index else None


@op
def multiclass_nms3(
    bboxes: Tensor,
    scores: Tensor,
    rois_num: Tensor | None,
    score_threshold: float,
    nms_top_k: int,
    keep_top_k: int,
    nms_threshold: float = 0.3,
    normalized: bool = True,
    nms_eta: float = 1.0,
    background_label: int = 0,
) -> tuple[Tensor, Tensor, Tensor]:
    """Rows of (class, score, box) that survive within their class, their boxes' places, and their count by image.

    Boxes are [N, M, 4] with scores [N, C, M], or [M, C, 4] with scores [M, C], which `rois_num` divides among images.
    """
    if scores.ndim == 2 and rois_num is None:
        raise invalid("multiclass_nms3 needs rois_num to divide scores of shape [boxes, classes] among images")
    quota = Quota(score_threshold, background_label, nms_top_k, keep_top_k)
    rule = Greedy(nms_threshold, int(not normalized), nms_eta)
    return _detect("multiclass_nms3", bboxes, scores, rois_num if scores.ndim == 2 else None, quota, rule)
