"""Interpolation."""

from __future__ import annotations

from collections.abc import Sequence
from typing import Any

import paddle_adapter.tensor as ops
from paddle_adapter.core import Tensor, as_type, certainly, is_known
from paddle_adapter.core.dtypes import float32, float64, int64
from paddle_adapter.export.onnx.table import node, with_size, writes
from paddle_adapter.export.onnx.writers.indexing import gather
from paddle_adapter.export.writing import Writing, like_of
from paddle_adapter.graph.trial import shape_only

_ANCHORS = {"centres": "half_pixel", "corners": "align_corners", "first": "asymmetric"}
_FACTORS = range(1, 33)


def _whole_factors(old: Sequence[Any], new: Sequence[Any]) -> list[int] | None:
    found = [next((k for k in _FACTORS if certainly(size * k == count)), 0) for size, count in zip(old, new)]
    return found if all(found) else None


def _nearest(w: Writing, x: Tensor, size: Sequence[Any], factors: Sequence[Any]) -> Tensor:
    """ONNX divides by the scale where Paddle multiplies by the step, which picks other pixels at some sizes."""
    for axis, (old, new, factor) in reversed(list(enumerate(zip(x._shape[2:], size, factors), 2))):
        step = w.scalar(old, float32) / w.scalar(new, float32) if factor is None else 1 / w.scalar(factor, float32)
        places = ops.minimum(as_type(w.write("arange", shape_only([new], float32)) * step, int64), w.scalar(old - 1))
        x = gather(w, like_of(x, with_size(x._shape, axis, new)), x, places, axis)
    return x


@writes("rescale")
def _rescale(
    w: Writing, out: Tensor, x: Tensor, size: Any, factors: Any, mode: str, anchor: str, antialias: bool
) -> Any:
    whole = _whole_factors(x._shape[2:], size) if all([factor is None for factor in factors]) else None
    if mode == "nearest" and (whole is None or x.dtype is not float32):
        return _nearest(w, x, size, factors)
    if x.dtype is float64 or (antialias and is_known(*x._shape[2:], *size)):
        return NotImplemented
    settings: dict[str, Any] = {"coordinate_transformation_mode": _ANCHORS[anchor], "mode": "linear"}
    if mode == "nearest":
        settings = {"coordinate_transformation_mode": "asymmetric", "mode": "nearest", "nearest_mode": "floor"}
    elif mode == "bicubic":
        settings |= {"mode": "cubic", "cubic_coeff_a": -0.5 if antialias else -0.75}
    if antialias:
        settings |= {"antialias": 1, "exclude_outside": 1}
    if whole is None and (anchor == "corners" or all([factor is None for factor in factors])):
        return node(w, "Resize", out, x, sizes=out._shape, **settings)
    scales = whole or [new / old if one is None else one for one, old, new in zip(factors, x._shape[2:], size)]
    return node(w, "Resize", out, x, scales=w.vector([1, 1, *scales], float32), **settings)


@writes("resize")
def _resize(w: Writing, out: Tensor, x: Tensor, size: Any, mode: str, align_corners: bool, antialias: bool) -> Any:
    return _rescale(w, out, x, size, [None] * len(size), mode, "corners" if align_corners else "centres", antialias)
