"""Matrix products. A row of a sparse matrix is a weighted bag of the other matrix's rows."""

from __future__ import annotations

import math

import numpy as np

from paddle_adapter.core import Tensor, as_type, differ, invalid, op, reshaped
from paddle_adapter.core.blame import checked
from paddle_adapter.nn.functional.bags import bag_dots, bag_sums
from paddle_adapter.sparse.binary import add, multiply
from paddle_adapter.sparse.calls import check_same_layout, refuse_recording, sparse, sparse_op, widened
from paddle_adapter.sparse.conversion import coalesced, fully_sparse
from paddle_adapter.sparse.pattern import Pattern, check_countable, grouped, raveled
from paddle_adapter.sparse.shapes import transpose
from paddle_adapter.sparse.tensor import SparseTensor
from paddle_adapter.tensor.linalg.low_rank import from_products
from paddle_adapter.tensor.manipulation.positions import add_at_zeros, take_slices

__all__ = ["addmm", "masked_matmul", "matmul", "mv", "pca_lowrank"]


def _product_shape(name: str, left: tuple[int, ...], right: tuple[int, ...]) -> tuple[int, ...]:
    if len(left) < 2 or differ((*left[:-2], left[-1]), right[:-1]):
        raise invalid(f"{name} needs the shapes [*, M, K] and [*, K, N], but got {list(left)} and {list(right)}")
    return (*left[:-1], right[-1])


def as_table(x: Tensor) -> Tensor:
    """The rows of all the matrices of a batch."""
    return x if x.ndim == 2 else reshaped(x, (math.prod(x._shape[:-1]), x._shape[-1]))


@op(name="sparse_matmul")
def _sparse_matmul(
    y: Tensor, values: Tensor, order: Tensor | None, columns: Tensor, starts: Tensor, sizes: tuple[int, ...]
) -> Tensor:
    """An op of dense tensors alone, so that a program can record it."""
    shape, dtype = _product_shape("matmul", sizes, y._shape), y.dtype
    if values.dtype is not dtype or dtype.kind != "f" or dtype.is_half:
        dtype, (values, y) = widened("matmul", values, y)
    out = bag_sums(as_table(y), values if order is None else take_slices(values, order, 0), columns, starts)
    return as_type(out if len(shape) == 2 else reshaped(out, shape), dtype)


def _times_dense(x: SparseTensor, y: Tensor) -> Tensor:
    if x._values.ndim > 1:
        refuse_recording("matmul with dense axes")
        x = fully_sparse(x)
    if len(x._pattern.sizes) < 2:
        raise invalid(f"matmul needs a sparse matrix, or a batch of them, but got the shape {list(x._shape)}")
    return _sparse_matmul(y, x._values, *x._pattern.rows, x._pattern.sizes)


def _times_sparse(x: SparseTensor, y: SparseTensor) -> SparseTensor:
    """Each value of `x` meets each value in one row of `y`, and the terms at one position are added."""
    refuse_recording("matmul of two sparse tensors")
    check_same_layout("matmul", x, y)
    check_countable(shape := _product_shape("matmul", x._shape, y._shape))
    x, y = fully_sparse(x), coalesced(fully_sparse(y))
    dtype, (left, right) = widened("matmul", x._values, y._values)
    pattern, rows_of_y = x._pattern, raveled(y._pattern.coordinates, y._shape[:-1])
    wanted = pattern.block_columns()
    firsts = rows_of_y.searchsorted(wanted)
    counts = rows_of_y.searchsorted(wanted, "right") - firsts
    ours = np.arange(len(pattern)).repeat(counts)
    theirs = np.arange(len(ours)) + (firsts - counts.cumsum() + counts).repeat(counts)
    rows = raveled(pattern.coordinates, x._shape[:-1])
    keys, slots, _ = grouped(rows[ours] * shape[-1] + y._pattern.coordinates[-1][theirs])
    terms = take_slices(left, pattern.tensor(ours), 0) * take_slices(right, pattern.tensor(theirs), 0)
    sums = add_at_zeros(terms, pattern.tensor(slots), shape=keys.shape)
    return SparseTensor(pattern.at_keys(shape, keys), as_type(sums, dtype))


def matmul(x: Tensor, y: Tensor, name: str | None = None) -> Tensor:
    """Sparse `[*, M, K]` times `[*, K, N]`. The result is dense or sparse as `y` is."""
    x = sparse("matmul", x)
    return _times_sparse(x, y) if isinstance(y, SparseTensor) else _times_dense(x, y)


@checked
def mv(x: Tensor, vec: Tensor, name: str | None = None) -> Tensor:
    """A sparse matrix times a dense vector."""
    x = sparse("mv", x)
    if x.ndim != 2 or differ(x._shape[1:], vec._shape):
        raise invalid(f"mv needs the shapes [M, N] and [N], but got {list(x._shape)} and {list(vec._shape)}")
    return _times_dense(x, vec.unsqueeze(1)).squeeze(1)


@checked
def addmm(
    input: Tensor, x: Tensor, y: Tensor, beta: float = 1.0, alpha: float = 1.0, name: str | None = None
) -> Tensor:
    """`beta * input + alpha * matmul(x, y)`, where `input` is dense or sparse as `y` is."""
    product = matmul(x, y)
    if differ(input._shape, product._shape):
        raise invalid(f"addmm needs an input of shape {list(product._shape)}, but got {list(input._shape)}")
    if isinstance(product, SparseTensor):
        return add(multiply(sparse("addmm", input), beta), multiply(product, alpha))
    return input * beta + product * alpha


def dots_at(pattern: Pattern, left: Tensor, right: Tensor) -> Tensor:
    """`left @ right.mT` at positions that are in row order."""
    return bag_dots(as_table(left), as_table(right), pattern.rows.columns, pattern.rows.starts)


@sparse_op
def masked_matmul(x: Tensor, y: Tensor, mask: Tensor, name: str | None = None) -> Tensor:
    """The product of two dense tensors, only at the positions of `mask`."""
    mask = sparse("masked_matmul", mask)
    if differ(shape := _product_shape("masked_matmul", x._shape, y._shape), mask._shape):
        raise invalid(f"masked_matmul needs a mask of shape {list(shape)}, but got {list(mask._shape)}")
    pattern = (mask if mask.is_sparse_csr() else coalesced(fully_sparse(mask)))._pattern
    dtype, (x, y) = widened("masked_matmul", x, y)
    return SparseTensor(pattern, as_type(dots_at(pattern, x, y.mT), dtype))


@sparse_op
def pca_lowrank(
    x: Tensor, q: int | None = None, center: bool = True, niter: int = 2, name: str | None = None
) -> tuple[Tensor, Tensor, Tensor]:
    """`linalg.pca_lowrank`. The mean is taken off each product, so the matrix stays sparse."""
    x = sparse("pca_lowrank", x)
    if x.ndim < 2:
        raise invalid(f"pca_lowrank needs a matrix, or a batch of them, but got the shape {list(x._shape)}")
    matrix = fully_sparse(x._like(*widened("pca_lowrank", x._values)[1]))
    back = transpose(matrix, [*range(x.ndim - 2), -1, -2])

    def centered(columns: Tensor) -> Tensor:
        return columns - columns.mean(-2, keepdim=True) if center else columns

    def times(y: Tensor) -> Tensor:
        return centered(matmul(matrix, y.expand([*x._shape[:-2], -1, -1])))

    return from_products("pca_lowrank", x, times, lambda y: matmul(back, centered(y)), q, niter)
