"""Primitives that follow a table of positions: resampling, pooling by bins, bags and segments."""

from __future__ import annotations

import math
from collections.abc import Callable, Sequence
from functools import reduce
from typing import Any

import numpy as np

import paddle_adapter.tensor as ops
from paddle_adapter.core import Tensor, as_type, constant, full_on, is_known, reshaped, summed
from paddle_adapter.core.dtypes import int64
from paddle_adapter.export.rewrites.layout import call
from paddle_adapter.graph.trial import META
from paddle_backends.windows import AxisMap, Bins, flat_positions


def _map_axes(x: Tensor, maps: Sequence[tuple[int, AxisMap]]) -> Any:
    if not all([is_known(mapping.size, mapping.count) for _, mapping in maps]):
        return NotImplemented
    for axis, mapping in maps:
        positions, weights = mapping.table
        shares = constant(META, weights.reshape(*weights.shape, *[1] * (x.ndim - axis - 1)), x.dtype)
        x = summed(call("take_slices", x, constant(META, positions, int64), axis=axis) * shares, (axis + 1,))
    return x


def _argmax(x: Tensor, *, bins: Sequence[Bins]) -> Any:
    if not all([is_known(along.size, along.count) for along in bins]):
        return NotImplemented
    table = flat_positions([along.size for along in bins], [along.positions for along in bins])
    planes = reshaped(x, (*x._shape[:2], math.prod(x._shape[2:])))
    taps = ops.argmax(call("take_slices", planes, constant(META, table, int64), axis=2), -1)
    has_any = reduce(np.logical_and.outer, [along.lengths > 0 for along in bins]).reshape(-1, 1)
    places = constant(META, np.where(has_any, table, -1).ravel(), int64)
    found = call("take_slices", places, taps + constant(META, np.arange(len(table)) * table.shape[1], int64), axis=0)
    return reshaped(found, (*x._shape[:2], *[along.count for along in bins]))


def _tally(index: Tensor, size: Any) -> Tensor:
    return call("count", index, length=size)


def _bag_sums(table: Tensor, weights: Tensor, index: Tensor, starts: Tensor) -> Tensor:
    owners = ops.cumsum(_tally(starts, index._shape[0] + 1))[:-1] - 1
    rows = call("take_slices", table, index, axis=0) * ops.unsqueeze(weights, 1)
    return call("add_at_zeros", rows, owners, shape=(starts._shape[0] - 1, table._shape[1]))


def _extremes(rows: Tensor, index: Tensor, *, size: Any, largest: bool) -> Tensor:
    seeded = call("with_values_at", full_on(META, (size, *rows._shape[1:]), 0, rows.dtype), rows, index)
    return call("reduced_at", seeded, rows, index, how="maximum" if largest else "minimum")


REWRITES: dict[str, Callable[..., Any]] = {
    "map_axes": _map_axes,
    "argmax": _argmax,
    "bag_sums": _bag_sums,
    "counts": lambda index, *, size: ops.clip(_tally(index, size), 1),
    "extremes": _extremes,
    "segment_count": lambda ids, *, name: ops.max(ops.concat([as_type(ids, int64), ops.full([1], -1, int64)])) + 1,
}
