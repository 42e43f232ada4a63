"""Pooling regions of interest. These writers take the public calls, whose primitives say less."""

from __future__ import annotations

from typing import Any

import paddle_adapter.tensor as ops
from paddle_adapter.core import Tensor, as_type
from paddle_adapter.core.dtypes import int64
from paddle_adapter.export.onnx.table import node, writes
from paddle_adapter.export.writing import Writing
from paddle_adapter.graph.trial import shape_only


def _owners(w: Writing, boxes: Tensor, counts: Tensor) -> Tensor:
    """The image of each box."""
    places = w.write("arange", shape_only([boxes._shape[0], 1], int64))
    return ops.count_nonzero(places >= ops.cumsum(as_type(counts, int64)), 1)


@writes("roi_align()")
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
) -> Tensor:
    inputs, (height, width) = (x, as_type(boxes, x.dtype), _owners(w, boxes, boxes_num)), outs[0]._shape[2:]
    settings = {
        "coordinate_transformation_mode": "half_pixel" if aligned else "output_half_pixel",
        "sampling_ratio": max(sampling_ratio, 0),
        "spatial_scale": float(spatial_scale),
    }
    return node(w, "RoiAlign", outs[0], *inputs, output_height=height, output_width=width, **settings)


@writes("roi_pool()")
def _roi_pool(
    w: Writing,
    outs: list[Tensor],
    x: Tensor,
    boxes: Tensor,
    boxes_num: Tensor,
    output_size: Any,
    spatial_scale: float = 1.0,
    name: str | None = None,
) -> Tensor:
    owners = ops.unsqueeze(as_type(_owners(w, boxes, boxes_num), x.dtype), 1)
    regions, size = ops.concat([owners, as_type(boxes, x.dtype)], 1), outs[0]._shape[2:]
    return node(w, "MaxRoiPool", outs[0], x, regions, pooled_shape=size, spatial_scale=float(spatial_scale))
