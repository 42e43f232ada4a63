"""Boxes, regions and their selection."""

from __future__ import annotations

from collections.abc import Callable
from functools import partial
from typing import Any

import paddle_adapter.tensor as ops
from paddle_adapter.core import Tensor, unsupported
from paddle_adapter.inference.operators.row import Row
from paddle_adapter.nn.quant.rounding import round_half_away
from paddle_adapter.vision import ops as V


def _regions(function: Callable[..., Tensor], attributes: str = "") -> Row:
    def pooled(*inputs: Tensor, pooled_height: int, pooled_width: int, **others: Any) -> Tensor:
        return function(*inputs, (pooled_height, pooled_width), **others)

    return Row(pooled, f"x boxes boxes_num; pooled_height pooled_width spatial_scale {attributes}")


def _prior_box(x: Tensor, image: Tensor, *, step_w: float, step_h: float, **others: Any) -> Any:
    return V.prior_box(x, image, steps=[step_w, step_h], **others)


def _box_coder(priors: Tensor, variances: Tensor | None, targets: Tensor, *, variance: Any, **others: Any) -> Tensor:
    return V.box_coder(priors, (variance or None) if variances is None else variances, targets, **others)


def _clipped(boxes: Tensor, image: Tensor) -> Tensor:
    """The boxes of one image, whose height, width and scale are in `image`."""
    if image._shape[0] != 1:
        raise unsupported("box_clip for several images needs their LoD, which tensors here do not have")
    last = round_half_away(ops.flip(image[0, :2], 0) / image[0, 2]) - 1
    return ops.reshape(ops.clip(ops.minimum(ops.reshape(boxes, [-1, 2]), last), 0), boxes._shape)


def _matrix_nms(boxes: Tensor, scores: Tensor, **settings: Any) -> Any:
    found, counts, index = V.matrix_nms(boxes, scores, **settings, return_index=True, return_rois_num=True)
    return found, index, counts


def _by_level(rois: Tensor, counts: Tensor | None, **settings: Any) -> Any:
    levels, order, level_counts = V.distribute_fpn_proposals(rois, **settings, rois_num=counts)
    return levels, [None] * len(levels) if counts is None else level_counts, order


_KEPT = "score_threshold nms_top_k keep_top_k normalized background_label"

ROWS = {
    "yolo_box": Row(
        V.yolo_box,
        "x img_size; anchors class_num conf_thresh downsample_ratio clip_bbox scale_x_y iou_aware iou_aware_factor",
        2,
    ),
    "prior_box": Row(
        _prior_box,
        "input image; min_sizes max_sizes aspect_ratios variance=variances flip clip step_w step_h offset "
        "min_max_aspect_ratios_order",
        2,
    ),
    "box_coder": Row(_box_coder, "prior_box prior_box_var target_box; code_type box_normalized axis variance"),
    "box_clip": Row(_clipped, "input im_info"),
    "yolo_loss": Row(
        V.yolo_loss,
        "x gt_box gt_label gt_score=gt_score;"
        "anchors anchor_mask class_num ignore_thresh downsample_ratio use_label_smooth scale_x_y",
    ),
    "decode_jpeg": Row(V.decode_jpeg, "x; mode"),
    "roi_align": _regions(V.roi_align, "sampling_ratio aligned"),
    "roi_pool": _regions(V.roi_pool),
    "psroi_pool": _regions(V.psroi_pool),
    "nms": Row(V.nms, "x; iou_threshold=threshold"),
    "multiclass_nms3": Row(V.multiclass_nms3, f"bboxes scores rois_num; {_KEPT} nms_threshold nms_eta", 3),
    "matrix_nms": Row(_matrix_nms, f"bboxes scores; {_KEPT} post_threshold use_gaussian gaussian_sigma", 3),
    "generate_proposals": Row(
        partial(V.generate_proposals, return_rois_num=True),
        "scores bbox_deltas im_shape anchors variances;"
        "pre_nms_top_n post_nms_top_n nms_thresh min_size eta pixel_offset",
        3,
    ),
    "distribute_fpn_proposals": Row(
        _by_level, "fpn_rois rois_num; min_level max_level refer_level refer_scale pixel_offset", 3
    ),
    "deformable_conv": Row(
        V.deform_conv2d,
        "x offset filter mask=mask; stride=strides padding=paddings dilation=dilations deformable_groups groups",
    ),
}
