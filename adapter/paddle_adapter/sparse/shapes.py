"""Moving and selecting positions."""

from __future__ import annotations

import builtins
import math
from collections.abc import Sequence

import numpy as np

from paddle_adapter.core import IntsLike, Tensor, as_axis, as_ints, copy, invalid, permuted
from paddle_adapter.sparse.calls import sparse, sparse_op
from paddle_adapter.sparse.conversion import fully_sparse, rearranged
from paddle_adapter.sparse.tensor import SparseTensor
from paddle_adapter.tensor.manipulation.positions import take_slices

__all__ = ["reshape", "slice", "transpose"]


@sparse_op
def transpose(x: Tensor, perm: Sequence[int], name: str | None = None) -> Tensor:
    """The axes in the order `perm`. If that puts a dense axis before a sparse one, all become sparse."""
    x = sparse("transpose", x)
    axes = [as_axis(axis, x.ndim, "transpose") for axis in as_ints(perm, "perm")]
    if sorted(axes) != list(range(x.ndim)):
        raise invalid(f"transpose needs each of the {x.ndim} axes once, but got {axes}")
    rank = len(x._pattern.sizes)
    if max(axes[:rank]) >= rank:
        x, rank = fully_sparse(x), x.ndim
    pattern, front = x._pattern, axes[:rank]
    values = copy(permuted(x._values, (0, *[axis - rank + 1 for axis in axes[rank:]])) if axes[rank:] else x._values)
    sizes = tuple([pattern.sizes[axis] for axis in front])
    return rearranged("transpose", pattern.at(sizes, pattern.coordinates[front]), values)


def _resolved(asked: tuple[int, ...], old: tuple[int, ...]) -> tuple[int, ...]:
    shape = [old[axis] if size == 0 and axis < len(old) else size for axis, size in enumerate(asked)]
    if shape.count(-1) == 1 and 0 not in shape:
        shape[shape.index(-1)] = math.prod(old) // -math.prod(shape)
    if not shape or min(shape) < 0 or math.prod(shape) != math.prod(old):
        raise invalid(f"reshape cannot give a sparse tensor of shape {list(old)} the shape {list(asked)}")
    return tuple(shape)


@sparse_op
def reshape(x: Tensor, shape: IntsLike, name: str | None = None) -> Tensor:
    """0 keeps the size of that axis, and -1 takes the rest. If the dense axes change, all become sparse."""
    x = sparse("reshape", x)
    sizes = _resolved(as_ints(shape, "shape"), x._shape)
    rank = len(sizes) - x.dense_dim()
    if rank < 1 or sizes[rank:] != x._values._shape[1:]:
        x, rank = fully_sparse(x), len(sizes)
    return rearranged("reshape", x._pattern.at_keys(sizes[:rank], x._pattern.keys), copy(x._values))


@sparse_op
def slice(x: Tensor, axes: IntsLike, starts: IntsLike, ends: IntsLike, name: str | None = None) -> Tensor:
    """The part from `starts` to `ends` along `axes`. Negative bounds count from the end."""
    x = sparse("slice", x)
    chosen = [as_axis(axis, x.ndim, "slice") for axis in as_ints(axes, "axes")]
    firsts, lasts = as_ints(starts, "starts"), as_ints(ends, "ends")
    if not len(set(chosen)) == len(chosen) == len(firsts) == len(lasts):
        raise invalid(f"slice needs a start and an end for each distinct axis, but got {chosen}, {firsts} and {lasts}")
    spans, pattern = list(map(range, x._shape)), x._pattern
    for axis, first, last in zip(chosen, firsts, lasts):
        spans[axis] = spans[axis][first:last]
    rank, is_inside = len(pattern.sizes), np.ones(len(pattern), bool)
    for row, span, size in zip(pattern.coordinates, spans, pattern.sizes):
        if len(span) < size:
            is_inside &= (row >= span.start) & (row < span.stop)
    kept = np.flatnonzero(is_inside)
    coordinates = pattern.coordinates.take(kept, 1) - np.array([[span.start] for span in spans[:rank]])
    values = take_slices(x._values, pattern.tensor(kept), 0)
    if max(chosen, default=0) >= rank:
        values = copy(values[(..., *[builtins.slice(span.start, span.stop) for span in spans[rank:]])])
    return SparseTensor(pattern.at(tuple(map(len, spans[:rank])), coordinates), values)
