"""Sums over axes."""

from __future__ import annotations

import numpy as np

import paddle_adapter.tensor as ops
from paddle_adapter.core import DataType, DTypeLike, IntsLike, Tensor, as_axes, as_dtype, as_type, copy
from paddle_adapter.sparse.calls import sparse, sparse_op
from paddle_adapter.sparse.conversion import coalesced
from paddle_adapter.sparse.tensor import SparseTensor

__all__ = ["sum"]


@sparse_op
def sum(
    x: Tensor,
    axis: IntsLike | None = None,
    dtype: DTypeLike | None = None,
    keepdim: bool = False,
    name: str | None = None,
) -> Tensor:
    """A sparse tensor of sums. COO needs one sparse axis and CSR two, so the last reduced ones may stay, as 1."""
    x = sparse("sum", x)
    pattern, axes = x._pattern, as_axes(axis, x.ndim, "sum")
    rank = len(pattern.sizes)
    values = as_type(x._values, as_dtype(dtype, DataType.INT64 if x.dtype.kind in "bi" else x.dtype))
    dense_axes = [one - rank + 1 for one in axes if one >= rank]
    reduced = [one for one in axes if one < rank]
    is_total = len(reduced) == rank
    if is_total:  # the dense sum rounds less than adding one value after another
        values = ops.unsqueeze(ops.sum(values, [0, *dense_axes], values.dtype, keepdim), [] if keepdim else 0)
    elif dense_axes:
        values = ops.sum(values, dense_axes, values.dtype, keepdim)
    dropped = [] if keepdim else reduced[: rank - 1 - pattern.is_csr]
    kept = [one for one in range(rank) if one not in dropped]
    coordinates = np.zeros((len(kept), 1), np.int64) if is_total else pattern.coordinates[kept]
    coordinates[[one in reduced for one in kept]] = 0
    sizes = tuple([1 if one in reduced else pattern.sizes[one] for one in kept])
    out = coalesced(SparseTensor(pattern.at(sizes, coordinates), values))
    return SparseTensor(out._pattern, copy(values)) if out._values is x._values else out
