"""Reducing the rows that share an index. An index that no row has gives zeros."""

from __future__ import annotations

import paddle_adapter.tensor as ops
from paddle_adapter.core import Array, Backend, Tensor, all_below, as_type, fused, invalid, primitive, reshaped, widen
from paddle_adapter.tensor.manipulation.gathering import index_vector
from paddle_adapter.tensor.manipulation.positions import add_at_zeros, put_at, take_at, take_slices
from paddle_backends.extras import graphs, indexing

POOLS = ("sum", "mean", "max", "min")


def node_index(name: str, index: Tensor, nodes: int) -> Tensor:
    """A vector of int64, checked to lie in `[0, nodes)`."""
    index = index_vector(name, index)
    if index.ndim != 1:
        raise invalid(f"{name} needs vectors of indices, not a 0-D tensor")
    if not all_below(index, nodes):
        raise invalid(f"{name} got indices from {index.min().item()} to {index.max().item()}, outside [0, {nodes})")
    return index


def _winners_gradient(g: Tensor, rows: Tensor, index: Tensor, out: Tensor) -> Tensor:
    """As in Paddle, each of several equal winners gets the whole gradient."""
    return take_at(g, index) * as_type(rows == take_at(out, index), g.dtype)


@primitive(_winners_gradient, None, wide=True)
def _extremes(b: Backend, rows: Array, index: Array, *, size: int, largest: bool) -> Array:
    return graphs.extreme_rows(b, rows, index, size, largest)


@primitive()
def _counts(b: Backend, index: Array, *, size: int) -> Array:
    """How often each index occurs, or 1 if never."""
    ones = b.xp.ones(index.shape, dtype=index.dtype)
    return b.xp.clip(indexing.sum_at(b, (size,), (index,), ones), 1, None)


def _mean_from(sums: Tensor, index: Tensor) -> Tensor:
    """The sums over `index`, each divided by its number of rows. Integers are truncated."""
    size = sums._shape[0]
    counts = reshaped(_counts(index, size=size), (size, *[1] * (sums.ndim - 1)))
    if sums.dtype.kind == "i":
        shared = ops.flatten(ops.nonzero(ops.flatten(counts) > 1))  # division is dear, and the others need none
        totals = take_at(sums, shared)
        return put_at(
            sums, ops.sign(totals) * (ops.abs(totals) // as_type(take_at(counts, shared), sums.dtype)), shared
        )
    return sums / as_type(counts, sums.dtype)


def pooled(rows: Tensor, index: Tensor, size: int, how: str) -> Tensor:
    shape = (size, *rows._shape[1:])
    if how == "sum":
        return add_at_zeros(rows, index, shape=shape)
    if how == "mean":
        return as_type(_mean_from(add_at_zeros(widen(rows), index, shape=shape), index), rows.dtype)
    return _extremes(rows, index, size=size, largest=how == "max")


@fused("neighbour_sums", reads_result=False, read_for={"x": []})
def _neighbour_sums(x: Tensor, sources: Tensor, targets: Tensor, *, size: int) -> Tensor:
    return pooled(take_slices(x, sources, axis=0), targets, size, "sum")


def pooled_neighbours(x: Tensor, sources: Tensor, targets: Tensor, size: int, how: str) -> Tensor:
    """`pooled`, of the rows of `x` at `sources`."""
    if how not in ("sum", "mean"):
        return pooled(take_slices(x, sources, axis=0), targets, size, how)
    sums = _neighbour_sums(widen(x), sources, targets, size=size)
    return as_type(sums if how == "sum" else _mean_from(sums, targets), x.dtype)
