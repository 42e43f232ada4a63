"""Reductions, running sums, sorting and products of matrices."""

from __future__ import annotations

import math
from collections.abc import Sequence
from functools import partial
from typing import Any

import paddle_adapter.tensor as ops
from paddle_adapter.core import Tensor, certainly
from paddle_adapter.core.dtypes import int32
from paddle_adapter.export.onnx.table import node, numeric, typed_like, writes
from paddle_adapter.export.writing import Writing, like_of

_TYPES = {"reduce_sum": "ReduceSum", "prod": "ReduceProd", "reduce_max": "ReduceMax", "reduce_min": "ReduceMin"}


def reduced(type: str, w: Writing, out: Tensor, x: Tensor, axes: Sequence[int] | None, keepdim: bool = False) -> Tensor:
    x, axes = numeric(x), [axis % x.ndim for axis in (range(x.ndim) if axes is None else axes)]
    return node(w, type, typed_like(out, x), x, axes=axes, keepdims=int(keepdim)) if axes else x


for _name, _type in _TYPES.items():
    writes(_name)(partial(reduced, _type))


@writes("reduce_mean")
def _mean(w: Writing, out: Tensor, x: Tensor, axes: Sequence[int], keepdim: bool) -> Any:
    if any([certainly(size == 0) for size in x._shape]):
        return w.write("full", out, value=math.nan)
    if keepdim and x.ndim == 4 and tuple(axes) == (2, 3) and x.dtype.label == "float32":
        return node(w, "GlobalAveragePool", out, x)
    return reduced("ReduceMean", w, out, x, axes, keepdim)


@writes("reduce_norm")
def _norm(w: Writing, out: Tensor, x: Tensor, p: float, axes: Any, keepdim: bool) -> Any:
    if p not in (1, 2) or not axes:
        return NotImplemented
    return reduced(f"ReduceL{int(p)}", w, out, x, axes, keepdim)


@writes("running_sum")
def _running_sum(w: Writing, out: Tensor, x: Tensor, axis: int, reverse: bool = False) -> Tensor:
    x = x.astype("float32") if x.dtype.is_half else numeric(x)
    return node(w, "CumSum", x, x, w.scalar(axis, int32), reverse=int(reverse))


@writes("extreme_index")
def _extreme_index(w: Writing, out: Tensor, x: Tensor, axis: int | None, keepdims: bool, largest: bool) -> Tensor:
    x, type = numeric(x), "ArgMax" if largest else "ArgMin"
    if x.dtype.kind == "f":  # ours skips NaN
        x = ops.where(ops.isnan(x), -math.inf if largest else math.inf, x)
    if axis is None:
        return ops.reshape(node(w, type, like_of(out, []), ops.flatten(x), axis=0, keepdims=0), out._shape)
    return node(w, type, out, x, axis=axis % x.ndim, keepdims=int(keepdims))


def top(w: Writing, x: Tensor, count: Any, axis: int, descending: bool) -> Any:
    """The first values in order, and their indices. Among equals, the earlier comes first."""
    x, shape = numeric(x), list(x._shape)
    shape[axis] = count
    likes = like_of(x, shape), like_of(w.scalar(0), shape)
    if any([certainly(size == 0) for size in shape]):
        return [w.write("full", like, value=0) for like in likes]
    return node(w, "TopK", likes, x, w.vector([count]), axis=axis % x.ndim, largest=int(descending))


writes("first_in_order")(lambda w, out, x, count, axis, descending: top(w, x, out._shape[axis], axis, descending)[1])
writes("sort_values")(lambda w, out, x, axis, descending: top(w, x, x._shape[axis], axis, descending)[0])


@writes("matmul")
def _matmul(w: Writing, out: Tensor, x: Tensor, y: Tensor, flip_x: bool, flip_y: bool, dtype: Any) -> Tensor:
    if any([certainly(size == 0) for size in (*x._shape, *y._shape)]):
        return w.write("full", out, value=0)
    x = numeric(ops.swapaxes(x, -1, -2) if flip_x and x.ndim > 1 else x)
    y = numeric(ops.swapaxes(y, -1, -2) if flip_y and y.ndim > 1 else y)
    if y.ndim == 1 and x.ndim > 1:  # ONNX Runtime fuses a transpose before a product with a vector wrongly
        return ops.squeeze(ops.matmul(x, ops.unsqueeze(y, 1)), -1)
    return node(w, "MatMul", typed_like(out, x), x, y)


writes("determinant")(lambda w, out, x: node(w, "Det", out, x))
