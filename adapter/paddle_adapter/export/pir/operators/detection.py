"""Boxes, regions and their selection."""

from __future__ import annotations

import inspect
from typing import Any

import paddle_adapter.tensor as ops
from paddle_adapter.core import Tensor, as_type
from paddle_adapter.core.dtypes import int32, int64
from paddle_adapter.export.pir.operators.emitting import emit, retyped
from paddle_adapter.export.writing import Writer, Writing
from paddle_adapter.graph.trial import shape_only
from paddle_adapter.nn.functional.sliding import per_axis
from paddle_adapter.vision.ops.proposals import generate_proposals
from paddle_adapter.vision.ops.suppression import Decay, Greedy, Quota


def _survivors(w: Writing, out: Tensor, boxes: Tensor, groups: Tensor | None, *, rule: Greedy, limit: int) -> Any:
    if rule.pixel or rule.eta != 1:
        return NotImplemented
    if groups is not None:  # move each group clear of the others, in float64, which keeps their overlaps
        boxes = boxes.astype("float64")
        reach = ops.max(ops.concat([ops.abs(ops.flatten(boxes)), ops.ones([1], "float64")])) * 4
        boxes = boxes + ops.unsqueeze(groups.astype("float64") * reach, 1)
    kept = emit(w, "nms", retyped(out, int64), boxes, threshold=float(rule.threshold))
    return kept if limit < 0 else kept[:limit]


def _detections(w: Writing, outs: Any, boxes: Tensor, scores: Tensor, counts: Any, *, quota: Quota, rule: Any) -> Any:
    settings = {"score_threshold": float(quota.threshold), "background_label": quota.background}
    settings |= {"nms_top_k": quota.per_class, "keep_top_k": quota.per_image, "normalized": not rule.pixel}
    likes = outs[0], retyped(outs[1], int32), retyped(outs[2], int32)
    if isinstance(rule, Decay):
        settings |= {"use_gaussian": rule.sigma is not None, "gaussian_sigma": float(rule.sigma or 2)}
        return emit(w, "matrix_nms", likes, boxes, scores, post_threshold=float(rule.threshold), **settings)
    settings |= {"nms_threshold": float(rule.threshold), "nms_eta": float(rule.eta)}
    return emit(
        w, "multiclass_nms3", likes, boxes, scores, None if counts is None else as_type(counts, int32), **settings
    )


def _region_settings(output_size: Any, spatial_scale: float) -> dict[str, Any]:
    height, width = per_axis("Pooling regions", "an output size", output_size, 2)
    return {"pooled_height": height, "pooled_width": width, "spatial_scale": float(spatial_scale)}


def _roi_align(
    w: Writing,
    outs: list[Tensor],
    x: Tensor,
    boxes: Tensor,
    boxes_num: Tensor,
    output_size: Any,
    spatial_scale: float = 1.0,
    sampling_ratio: int = -1,
    aligned: bool = True,
    name: str | None = None,
) -> Any:
    settings = _region_settings(output_size, spatial_scale) | {"sampling_ratio": sampling_ratio, "aligned": aligned}
    return emit(w, "roi_align", outs[0], x, as_type(boxes, x.dtype), as_type(boxes_num, int32), **settings)


def _roi_pool(
    w: Writing,
    outs: list[Tensor],
    x: Tensor,
    boxes: Tensor,
    boxes_num: Tensor,
    output_size: Any,
    spatial_scale: float = 1.0,
    name: str | None = None,
) -> Any:
    inputs, likes = (x, as_type(boxes, x.dtype), as_type(boxes_num, int32)), (outs[0], retyped(outs[0], int64))
    return emit(w, "roi_pool", likes, *inputs, **_region_settings(output_size, spatial_scale))[0]


def _psroi_pool(
    w: Writing,
    outs: list[Tensor],
    x: Tensor,
    boxes: Tensor,
    boxes_num: Tensor,
    output_size: Any,
    spatial_scale: float = 1.0,
    name: str | None = None,
) -> Any:
    settings = _region_settings(output_size, spatial_scale) | {"output_channels": outs[0]._shape[1]}
    return emit(w, "psroi_pool", outs[0], x, as_type(boxes, x.dtype), as_type(boxes_num, int32), **settings)


def _generate_proposals(w: Writing, outs: list[Tensor], *args: Any, **kwargs: Any) -> Any:
    call = inspect.signature(generate_proposals).bind(*args, **kwargs)
    call.apply_defaults()
    given, inputs = call.arguments, call.args[:5]
    settings = {name: int(given[name]) for name in ("pre_nms_top_n", "post_nms_top_n")}
    floats = {name: float(given[name]) for name in ("nms_thresh", "min_size", "eta")}
    likes = *outs[:2], shape_only([-1], int32)
    results = emit(
        w, "generate_proposals", likes, *inputs, **settings, **floats, pixel_offset=bool(given["pixel_offset"])
    )
    return results if given["return_rois_num"] else (*results[:2], None)


WRITERS: dict[str, Writer] = {
    "survivors": _survivors,
    "detections": _detections,
    "roi_align()": _roi_align,
    "roi_pool()": _roi_pool,
    "psroi_pool()": _psroi_pool,
    "generate_proposals()": _generate_proposals,
}
