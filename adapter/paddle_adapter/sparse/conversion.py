"""Between dense, COO and CSR form. Values that share a position stand for their sum."""

from __future__ import annotations

import math

import numpy as np

import paddle_adapter.tensor as ops
from paddle_adapter.core import Tensor, as_int, copy, invalid, reshaped, to_host, untracked
from paddle_adapter.core.basic import same
from paddle_adapter.sparse.calls import sparse, sparse_op
from paddle_adapter.sparse.pattern import Pattern, unraveled
from paddle_adapter.sparse.tensor import SparseTensor
from paddle_adapter.tensor.manipulation.positions import add_at_zeros, take_at, take_slices


def coalesced(x: SparseTensor) -> SparseTensor:
    """`x` with distinct positions in order; `x` itself if it has them."""
    if x._pattern.is_coalesced:
        return x
    (pattern, groups), values = x._pattern.merged, x._values
    if len(pattern) == len(x._pattern):
        return SparseTensor(pattern, take_slices(values, pattern.tensor(groups.order), 0))
    shape = (len(pattern), *values._shape[1:])
    return SparseTensor(pattern, add_at_zeros(values, pattern.tensor(groups.slots), shape=shape))


def fully_sparse(x: SparseTensor) -> SparseTensor:
    """`x` without dense axes; `x` itself if it has none."""
    if x._values.ndim == 1:
        return x
    pattern, width = x._pattern, math.prod(x._values._shape[1:])
    keys = (pattern.keys[:, None] * width + np.arange(width)).ravel()
    return SparseTensor(pattern.at_keys(x._shape, keys), copy(reshaped(x._values, keys.shape)))


def rearranged(name: str, pattern: Pattern, values: Tensor) -> SparseTensor:
    """A result whose positions may be in any order, which CSR does not allow."""
    if not pattern.is_csr:
        return SparseTensor(pattern, values)
    if len(pattern.sizes) not in (2, 3):
        raise invalid(f"{name} needs 2 or 3 axes for a CSR tensor, but got the shape {list(pattern.sizes)}")
    return coalesced(SparseTensor(pattern, values))


def _nonzero_part(x: Tensor, sparse_dim: int) -> SparseTensor:
    is_stored = untracked(x) != 0
    if sparse_dim < x.ndim:
        is_stored = ops.any(is_stored, list(range(sparse_dim, x.ndim)))
    sizes = tuple(x._shape[:sparse_dim])
    pattern = Pattern(x._backend, sizes, unraveled(np.flatnonzero(to_host(is_stored)), sizes))
    pattern.is_coalesced = True
    return SparseTensor(pattern, take_at(x, *map(pattern.tensor, pattern.coordinates)))


@sparse_op
def to_sparse_coo(x: Tensor, sparse_dim: int) -> Tensor:
    if isinstance(x, SparseTensor):
        return SparseTensor(x._pattern.in_layout(False), copy(x._values)) if x._pattern.is_csr else x
    sparse_dim = as_int(sparse_dim, "sparse_dim")
    if not 0 < sparse_dim <= x.ndim:
        raise invalid(f"to_sparse_coo needs a sparse_dim from 1 to the tensor's {x.ndim} axes, not {sparse_dim}")
    return _nonzero_part(x, sparse_dim)


@sparse_op
def to_sparse_csr(x: Tensor) -> Tensor:
    if x.is_sparse_csr():
        return x
    if x.ndim not in (2, 3):
        raise invalid(f"to_sparse_csr needs 2 or 3 axes, but got the shape {list(x._shape)}")
    out = coalesced(fully_sparse(x)) if isinstance(x, SparseTensor) else _nonzero_part(x, x.ndim)
    return SparseTensor(out._pattern.in_layout(True), copy(out._values) if out is x else out._values)


@sparse_op
def to_dense(x: Tensor) -> Tensor:
    x = sparse("to_dense", x)
    return add_at_zeros(x._values, *map(x._pattern.tensor, x._pattern.coordinates), shape=x._shape)


@sparse_op
def coalesce(x: Tensor, name: str | None = None) -> Tensor:
    """A COO tensor with its positions in order, and the values that share one added up."""
    out = coalesced(sparse("coalesce", x, "COO"))
    return out.clone() if out is x else out


@sparse_op
def values(x: Tensor) -> Tensor:
    return same(sparse("values", x)._values)


def nnz(x: Tensor) -> int:
    return len(sparse("nnz", x)._pattern)


def indices(x: Tensor) -> Tensor:
    x = sparse("indices", x, "COO")
    return x._index(x._pattern.coordinates)


def cols(x: Tensor) -> Tensor:
    x = sparse("cols", x, "CSR")
    return x._index(x._pattern.coordinates[-1])


def crows(x: Tensor) -> Tensor:
    x = sparse("crows", x, "CSR")
    matrices, height = math.prod(x._shape[:-2]), x._shape[-2]
    starts = np.zeros((matrices, height + 1), np.int64)
    starts[:, 1:] = x._pattern.row_counts().reshape(matrices, height).cumsum(1)
    return x._index(starts.ravel())
