"""Products of vectors and matrices."""

from __future__ import annotations

import paddle_adapter.tensor as ops
from paddle_adapter.core import (
    Array,
    Backend,
    Tensor,
    as_type,
    invalid,
    op,
    permuted,
    primitive,
    promote,
    reshaped,
)

__all__ = ["matmul"]


def swap_last_axes(x: Tensor) -> Tensor:
    rank = x.ndim
    return permuted(x, axes=(*range(rank - 2), rank - 1, rank - 2))


@primitive(
    lambda g, y: matrix_product(g, swap_last_axes(ops.conj(y))),
    lambda g, x: matrix_product(swap_last_axes(ops.conj(x)), g),
    wide=True,
)
def matrix_product(b: Backend, x: Array, y: Array) -> Array:
    """Of two stacks of matrices of one dtype."""
    return b.xp.matmul(x, y)


@op
def matmul(
    x: Tensor, y: Tensor, transpose_x: bool = False, transpose_y: bool = False, name: str | None = None
) -> Tensor:
    """The matrix product. A vector acts as a row on the left and as a column on the right."""
    if x.dtype is not y.dtype:
        dtype = promote("matmul", x, y)
        x, y = as_type(x, dtype), as_type(y, dtype)
    x_rank, y_rank = x.ndim, y.ndim
    if not (x_rank and y_rank):
        raise invalid("matmul needs operands of 1 or more dimensions")
    left = reshaped(x, (1, *x._shape)) if x_rank == 1 else swap_last_axes(x) if transpose_x else x
    right = reshaped(y, (*y._shape, 1)) if y_rank == 1 else swap_last_axes(y) if transpose_y else y
    if left._shape[-1] != right._shape[-2]:
        raise invalid(f"matmul cannot multiply shapes {list(left._shape)} and {list(right._shape)}")
    out = matrix_product(left, right)
    if x_rank > 1 and y_rank > 1:
        return out
    *batch, rows, columns = out._shape
    return reshaped(out, (*batch, *[rows][: x_rank - 1], *[columns][: y_rank - 1]))
