"""Finding values in other tensors, and the distinct ones in a tensor."""

from __future__ import annotations

import math
import operator
from typing import Any

import paddle_adapter.tensor as ops
from paddle_adapter.core import (
    Array,
    Backend,
    DTypeLike,
    Tensor,
    as_axis,
    as_type,
    invalid,
    op,
    primitive,
    promote,
    promote_types,
    reshaped,
)
from paddle_adapter.core.dtypes import float64, int32
from paddle_adapter.tensor.manipulation.shapes import flat
from paddle_adapter.tensor.search.ordering import comparable, index_dtype
from paddle_backends.extras import indexing, ordering

__all__ = ["bucketize", "isin", "searchsorted", "unique", "unique_consecutive"]


@primitive(wide=True)
def _insertion_points(b: Backend, ordered: Array, values: Array, *, right: bool) -> Array:
    return ordering.insertion_points(b, ordered, values, right)


@op(aliases={"input": "values"})
def searchsorted(
    sorted_sequence: Tensor,
    values: Tensor,
    out_int32: bool = False,
    right: bool = False,
    name: str | None = None,
    *,
    side: str | None = None,
    sorter: Tensor | None = None,
) -> Tensor:
    """Where each value would go to keep the last axis sorted: before its equals, or with `right` after them."""
    if side not in (None, "left", "right"):
        raise invalid(f"The side of searchsorted must be 'left' or 'right', not {side!r}")
    if sorter is not None:
        sorted_sequence = ops.take_along_axis(sorted_sequence, sorter, -1)
    own, other = sorted_sequence._shape, values._shape
    if not own or (len(own) > 1 and (len(own) != len(other) or any(map(operator.ne, own[:-1], other)))):
        raise RuntimeError(
            "(Unavailable) searchsorted needs a vector, or a sequence with the leading axes of the values, "
            f"but got the shapes {list(own)} and {list(other)}"
        )
    dtype = promote_types(sorted_sequence.dtype, values.dtype)
    if sorted_sequence.dtype.kind != values.dtype.kind and dtype.kind == "f":
        dtype = float64  # float32 would merge large integers
    ordered = comparable("searchsorted", as_type(sorted_sequence, dtype))
    found = _insertion_points(ordered, as_type(values, ordered.dtype), right=bool(right or side == "right"))
    return as_type(found, int32) if out_int32 else found


@op(aliases={"boundaries": "sorted_sequence"})
def bucketize(
    x: Tensor, sorted_sequence: Tensor, out_int32: bool = False, right: bool = False, name: str | None = None
) -> Tensor:
    """For each element, the index of its bucket among sorted boundaries."""
    if sorted_sequence.ndim != 1:
        raise invalid(f"bucketize needs a vector of boundaries, but got the shape {list(sorted_sequence._shape)}")
    return searchsorted(sorted_sequence, x, out_int32, right)


@primitive(wide=True)
def _is_among(b: Backend, x: Array, others: Array, *, invert: bool) -> Array:
    return ordering.is_among(b, x, others, invert)


@op(aliases={"elements": "x", "test_elements": "test_x"})
def isin(
    x: Tensor, test_x: Tensor, assume_unique: bool = False, invert: bool = False, name: str | None = None
) -> Tensor:
    """Whether each element of `x` is in `test_x`. The result never depends on `assume_unique`."""
    dtype = promote("isin", x, test_x)
    keys, others = (comparable("isin", as_type(part, dtype)) for part in (x, test_x))
    found = _is_among(keys, others, invert=bool(invert))
    return found if x.ndim else reshaped(found, ())


@primitive(wide=True)
def _runs(b: Backend, x: Array, *, axis: int, sort: bool, wanted: tuple[bool, bool, bool]) -> list[Array]:
    """One slice for each run of equal ones, and those wanted of: its first index, each slice's run, its length."""
    xp, length = b.xp, x.shape[axis]
    rows = x
    if x.ndim > 1:
        rows = xp.reshape(xp.moveaxis(x, axis, 0), (length, math.prod(x.shape[:axis] + x.shape[axis + 1 :])))
    order = None
    if sort and x.ndim == 1 and not any(wanted[:2]):
        x = rows = ordering.sort_values(b, x, 0, False)
    elif sort and 0 not in x.shape:
        order = ordering.row_order(b, rows) if x.ndim > 1 else ordering.first_in_order(b, x, length, 0, False)
        rows = indexing.take_slices(b, rows, order, 0)
    opens = xp.ones((length,), dtype=xp.bool)
    if not length <= 1:
        changes = rows[1:, ...] != rows[:-1, ...]
        opens[1:] = xp.any(changes, axis=1) if x.ndim > 1 else changes
    (starts,) = indexing.true_positions(b, opens)
    first = starts if order is None else indexing.take_slices(b, order, starts, 0)
    results = [indexing.take_slices(b, x, first, axis), *([first] if wanted[0] else [])]
    if wanted[1]:
        runs = xp.cumulative_sum(xp.astype(opens, xp.int64)) - 1
        if order is not None:
            indexing.put_at(b, runs, (order,), b.copy(runs))
        results.append(runs)
    if wanted[2]:
        edges = xp.concat([starts, xp.full((1,), length, dtype=xp.int64)])
        results.append(edges[1:] - edges[:-1])
    return results


def _distinct(name: str, x: Tensor, axis: int | None, dtype: DTypeLike, sort: bool, *wanted: bool) -> Any:
    keys, target = comparable(name, flat(x) if axis is None else x), index_dtype(name, dtype)
    values, *others = _runs(keys, axis=as_axis(axis or 0, keys.ndim, name), sort=sort, wanted=wanted)
    values = as_type(values, x.dtype)
    return (values, *[as_type(other, target) for other in others]) if others else values


@op
def unique(
    x: Tensor,
    return_index: bool = False,
    return_inverse: bool = False,
    return_counts: bool = False,
    axis: int | None = None,
    dtype: DTypeLike = "int64",
    sorted: bool = True,
    name: str | None = None,
) -> Any:
    """The distinct elements, or slices along an axis, always in order. Each NaN is distinct.

    On request they come with their first indices, the index among them of each element, and their counts.

    >>> values, counts = paddle.unique(paddle.to_tensor([5, 2, 5]), return_counts=True)
    >>> values.tolist(), counts.tolist()
    ([2, 5], [1, 2])
    """
    return _distinct("unique", x, axis, dtype, True, return_index, return_inverse, return_counts)


@op
def unique_consecutive(
    x: Tensor,
    return_inverse: bool = False,
    return_counts: bool = False,
    axis: int | None = None,
    dtype: DTypeLike = "int64",
    name: str | None = None,
) -> Any:
    """One element, or slice along an axis, for each run of equal ones."""
    return _distinct("unique_consecutive", x, axis, dtype, False, False, return_inverse, return_counts)
