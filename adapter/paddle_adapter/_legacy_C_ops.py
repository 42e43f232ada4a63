"""Paddle's older C++ entry points that libraries call. Settings follow the tensors, as name, value, name, value."""

from __future__ import annotations

from typing import Any

from paddle_adapter import _C_ops
from paddle_adapter._imports import lazy_names as _lazy_names
from paddle_adapter.core import Tensor, invalid
from paddle_adapter.nn.quant import levels as _levels
from paddle_adapter.tensor import assign as _assign
from paddle_adapter.vision import ops as _vision
from paddle_adapter.vision.ops import boxes as _boxes
from paddle_adapter.vision.ops import selection as _selection

__getattr__, __dir__ = _lazy_names(__name__)


def _named(settings: tuple[Any, ...], **renamed: str) -> dict[str, Any]:
    if len(settings) % 2 or not all(isinstance(name, str) for name in settings[::2]):
        raise invalid(f"The settings after the tensors must alternate names and values, but are {settings}")
    return {renamed.get(name, name): value for name, value in zip(settings[::2], settings[1::2])}


def anchor_generator(input: Tensor, *settings: Any) -> tuple[Tensor, Tensor]:
    """Faster R-CNN's anchors and their variances."""
    return _boxes.anchor_generator(input, **_named(settings))


def argsort(x: Tensor, *settings: Any) -> tuple[Tensor, Tensor]:
    """The sorted values and their indices."""
    return _C_ops.argsort(x, **_named(settings))


def box_coder(prior_box: Tensor, prior_box_var: Tensor | None, target_box: Tensor, *settings: Any) -> Tensor:
    """Boxes encoded as changes to priors, or decoded from them."""
    named = _named(settings)
    listed = named.pop("variance", None) or None
    return _vision.box_coder(prior_box, listed if prior_box_var is None else prior_box_var, target_box, **named)


def distribute_fpn_proposals(rois: Tensor, rois_num: Tensor, levels: int, counted_levels: int, *settings: Any) -> Any:
    """The boxes of each level, each box's place in their concatenation, and each level's counts by image."""
    named: dict[str, Any] = {"pixel_offset": True} | _named(settings)
    results = _vision.distribute_fpn_proposals(rois, rois_num=rois_num, **named)
    if not len(results[0]) == levels == counted_levels:
        raise invalid(f"The settings give {len(results[0])} levels, not {levels} and {counted_levels}")
    return results


def fake_channel_wise_quantize_dequantize_abs_max(x: Tensor, out: Tensor, scale: Tensor, *settings: Any) -> Any:
    """`out` and `scale`, which become `x` rounded to levels and the peak of each of its channels."""
    named = {"bit_length": 8, "quant_axis": 0, "round_type": 1} | _named(settings)
    peaks, highest = _levels.peak(x, named["quant_axis"]), _levels.highest_level(named["bit_length"])
    _levels.note_scale(scale, peaks)
    return _assign(_levels.fake_quantize(x, peaks, highest, named["quant_axis"], bool(named["round_type"])), out), scale


def generate_proposals_v2(
    scores: Tensor, deltas: Tensor, im_shape: Tensor, anchors: Tensor, variances: Tensor, *settings: Any
) -> Any:
    """The proposed boxes, their scores, and their count by image."""
    named: dict[str, Any] = {"pixel_offset": True} | _named(
        settings, pre_nms_topN="pre_nms_top_n", post_nms_topN="post_nms_top_n"
    )
    return _vision.generate_proposals(scores, deltas, im_shape, anchors, variances, return_rois_num=True, **named)


def matrix_nms(bboxes: Tensor, scores: Tensor, *settings: Any) -> Any:
    """The detections, their boxes' places, and their count by image."""
    named: dict[str, Any] = {"post_threshold": 0.0} | _named(settings)
    found, counts, places = _vision.matrix_nms(bboxes, scores, return_index=True, **named)
    return found, places, counts


def multiclass_nms3(bboxes: Tensor, scores: Tensor, rois_num: Tensor | None, *settings: Any) -> Any:
    """The detections, their boxes' places, and their count by image."""
    return _selection.multiclass_nms3(bboxes, scores, rois_num, **_named(settings))


def prior_box(input: Tensor, image: Tensor, *settings: Any) -> tuple[Tensor, Tensor]:
    """SSD's anchors and their variances."""
    named: dict[str, Any] = {"flip": True, "clip": True} | _named(settings, variances="variance")
    return _vision.prior_box(input, image, steps=[named.pop("step_w", 0.0), named.pop("step_h", 0.0)], **named)
