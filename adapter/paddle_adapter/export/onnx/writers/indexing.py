"""Gathering and scattering by indices and masks."""

from __future__ import annotations

from collections.abc import Sequence
from typing import Any

import paddle_adapter.tensor as ops
from paddle_adapter.core import Tensor, as_type
from paddle_adapter.core.dtypes import bool_, int64
from paddle_adapter.export.onnx.table import node, numeric, writes
from paddle_adapter.export.onnx.writers.layout import expand, reshape
from paddle_adapter.export.rewrites.layout import as_rows
from paddle_adapter.export.writing import Writing, like_of

_REDUCTIONS = {"add": "add", "sum": "add", "multiply": "mul", "prod": "mul", "maximum": "max", "minimum": "min"}


@writes("take_slices")
def gather(w: Writing, out: Tensor, x: Tensor, index: Tensor, axis: int = 0) -> Tensor:
    return node(w, "Gather", out, x, as_type(index, int64), axis=axis)


@writes("take_at")
def _take_at(w: Writing, out: Tensor, x: Tensor, *indices: Tensor) -> Tensor:
    if len(indices) < 2:
        return gather(w, out, x, *indices) if indices else x
    shape = out._shape[: out.ndim - x.ndim + len(indices)]
    return node(w, "GatherND", out, x, ops.stack([expand(w, as_type(index, int64), shape) for index in indices], -1))


@writes("take_along")
def _take_along(w: Writing, out: Tensor, x: Tensor, index: Tensor, axis: int) -> Tensor:
    return node(w, "GatherElements", out, x, as_type(index, int64), axis=axis)


@writes("embedding")
def _embedding(w: Writing, out: Tensor, weight: Tensor, ids: Tensor, padding_idx: int) -> Tensor:
    wide = as_type(ids, int64)
    rows = gather(w, out, weight, ops.where(wide < 0, weight._shape[0], wide))  # an error, not a row from the end
    return rows if padding_idx < 0 else ops.where(reshape(w, ids == padding_idx, [*ids._shape, 1]), 0.0, rows)


def _scattered(w: Writing, x: Tensor, values: Tensor, indices: Sequence[Tensor], reduction: str | None) -> Tensor:
    """By ScatterElements, since ONNX Runtime's ScatterND races where an index repeats."""
    if reduction:
        x, values = numeric(x), numeric(values)
    table, places, updates = as_rows(x, values, indices)
    flat = expand(w, reshape(w, places, [*places._shape, *[1] * (table.ndim - 1)]), updates._shape)
    return reshape(w, node(w, "ScatterElements", table, table, flat, updates, reduction=reduction), x._shape)


writes("with_values_at")(lambda w, out, x, values, *indices: _scattered(w, x, values, indices, None))
writes("add_at")(lambda w, out, x, values, *indices: _scattered(w, x, values, indices, "add"))
writes("reduced_at")(lambda w, out, x, values, *indices, how: _scattered(w, x, values, indices, _REDUCTIONS[how]))


@writes("true_coordinates")
def _true_coordinates(w: Writing, out: Tensor, mask: Tensor) -> Tensor:
    by_axis = node(w, "NonZero", like_of(out, out._shape[::-1]), as_type(mask, bool_))
    return node(w, "Transpose", out, by_axis, perm=[1, 0])


@writes("runs")
def _runs(w: Writing, outs: Any, x: Tensor, axis: int, sort: bool, wanted: Sequence[bool]) -> Any:
    if not sort:
        return NotImplemented
    outs = outs if isinstance(outs, tuple) else (outs,)
    wide = x if x.dtype.kind == "f" else as_type(x, int64)
    count = outs[0]._shape[axis]
    likes = [like_of(wide, outs[0]._shape), *[like_of(w.scalar(0), [size]) for size in (count, x._shape[axis], count)]]
    values, *others = node(w, "Unique", likes, wide, axis=None if x.ndim == 1 else axis)
    return [values, *[other for other, is_wanted in zip(others, wanted) if is_wanted]]
