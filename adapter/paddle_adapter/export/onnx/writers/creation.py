"""Filled tensors, ranges and random numbers."""

from __future__ import annotations

from typing import Any

import numpy as np
from onnx import numpy_helper

import paddle_adapter.tensor as ops
from paddle_adapter.core import Tensor, as_type, is_known
from paddle_adapter.core.dtypes import float32, float64, int64
from paddle_adapter.export.onnx.table import node, writes
from paddle_adapter.export.onnx.writers.layout import expand, reshape
from paddle_adapter.export.refusal import Refusal
from paddle_adapter.export.writing import Writing, like_of
from paddle_adapter.graph.trial import shape_only


@writes("full")
def _full(w: Writing, out: Tensor, value: Any = 0, **_: Any) -> Tensor:
    fill = w.scalar(value, out.dtype)
    if (known := w.known(fill)) is None or not out.ndim:
        return expand(w, fill, out._shape)
    return node(w, "ConstantOfShape", out, w.vector(out._shape), value=numpy_helper.from_array(np.reshape(known, 1)))


@writes("arange")
def _arange(w: Writing, out: Tensor, **_: Any) -> Tensor:
    line = node(w, "Range", shape_only(out._shape[:1], int64), w.scalar(0), w.scalar(out._shape[0]), w.scalar(1))
    return as_type(reshape(w, line, out._shape), out.dtype)


def _drawn(w: Writing, type: str, out: Tensor, seed: Any = 0) -> Tensor:
    """From the unit interval or the standard normal distribution."""
    if not is_known(seed) or seed:
        raise Refusal("ONNX cannot repeat the numbers of a seed")
    like = like_of(out) if out.dtype is float64 else shape_only(out._shape, float32)
    return node(w, type, like, _full(w, like))


@writes("uniform")
def _uniform(w: Writing, out: Tensor, low: Any, high: Any, seed: int, **_: Any) -> Tensor:
    return _drawn(w, "RandomUniformLike", out, seed) * (high - low) + low


@writes("normal")
def _normal(w: Writing, out: Tensor, mean: Any, std: Any, seed: int, **_: Any) -> Tensor:
    return _drawn(w, "RandomNormalLike", out, seed) * std + mean


@writes("integers")
def _integers(w: Writing, out: Tensor, low: Any, high: Any, stream: Any, **_: Any) -> Tensor:
    shares = _drawn(w, "RandomUniformLike", shape_only(out._shape, float64), stream is not None)
    return as_type(shares * (high - low), int64) + low


@writes("categories")
def _categories(w: Writing, out: Tensor, x: Tensor, count: Any, replacement: bool) -> Tensor:
    """Each category waits for a time that is exponential with its weight as the rate. The first to come win."""
    x = as_type(x, float64)
    if replacement:
        x = expand(w, ops.unsqueeze(x, -2), [*out._shape, x._shape[-1]])
    speeds = x / -ops.log(_drawn(w, "RandomUniformLike", x))
    return ops.argmax(speeds, -1) if replacement else ops.topk(speeds, count)[1]
