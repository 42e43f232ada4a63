"""The LU decomposition, and what follows from its packed form."""

from __future__ import annotations

from typing import Any

import paddle_adapter.tensor as ops
from paddle_adapter.core import (
    Array,
    Backend,
    Tensor,
    arange_on,
    as_type,
    broadcast,
    broadcast_shapes,
    full_on,
    invalid,
    op,
    primitive,
    widen,
)
from paddle_adapter.tensor.linalg.matrices import blank, check_matrices, identity_like, is_hollow, shorter_side
from paddle_adapter.tensor.linalg.matrix_product import adjoint, as_column, as_row, product, swap_last_axes
from paddle_adapter.tensor.linalg.solvers import checked_system, over_adjoint, substituted
from paddle_backends.extras import factors


@primitive()
def _row_order(b: Backend, pivots: Array, *, rows: int) -> Array:
    if is_hollow(b, pivots):
        return b.xp.zeros((*pivots.shape[:-1], rows), dtype=b.xp.int64) + b.xp.arange(rows, dtype=b.xp.int64)
    return factors.row_order(b, pivots, rows)


def _checked_order(name: str, packed: Tensor, pivots: Tensor) -> Tensor:
    if pivots.dtype.kind != "i" or not pivots.ndim or pivots._shape[-1] != shorter_side(packed):
        raise invalid(
            f"{name} needs integer pivots that fit factors of shape {list(packed._shape)}, "
            f"but got {pivots.dtype.label}{list(pivots._shape)}"
        )
    return _row_order(pivots, rows=packed._shape[-2])


def _rows_at(x: Tensor, order: Tensor) -> Tensor:
    if order.ndim == 1:
        return ops.index_select(x, order, -2)
    shape = broadcast_shapes("lu_solve", x._shape, (*order._shape, 1))
    return ops.take_along_axis(broadcast(x, shape=shape), broadcast(as_column(order), shape=shape), -2)


def _lu_gradient(g: tuple[Any, ...], out: tuple[Tensor, Tensor, Tensor]) -> Tensor:
    rows, columns = out[0]._shape[-2:]
    size = min(rows, columns)
    square, of_square = out[0][..., :size, :size], g[0][..., :size, :size]
    lower, upper = adjoint(ops.tril(square, -1) + identity_like(square)), ops.triu(square)
    below, above = product(lower, ops.tril(of_square, -1)), product(ops.triu(of_square), adjoint(upper))
    if rows > columns:  # further rows of L
        of_rest = g[0][..., size:, :]
        above = above - product(adjoint(out[0][..., size:, :]), of_rest)
    elif rows < columns:  # further columns of U
        of_rest = g[0][..., size:]
        below = below - product(of_rest, adjoint(out[0][..., size:]))
    middle = ops.tril(below, -1) + ops.triu(above)
    of_ordered = over_adjoint(substituted(lower, middle, upper=True, unit=True), upper)
    if rows > columns:
        of_ordered = ops.concat([of_ordered, over_adjoint(of_rest, upper)], -2)
    elif rows < columns:
        of_ordered = ops.concat([of_ordered, substituted(lower, of_rest, upper=True, unit=True)], -1)
    return _rows_at(of_ordered, ops.argsort(_row_order(out[1], rows=rows)))


@primitive(_lu_gradient, wide=True)
def _lu(b: Backend, x: Array) -> tuple[Array, Array, Array]:
    if is_hollow(b, x):
        return b.copy(x), blank(b, x, shorter_side(x), dtype=b.xp.int32), blank(b, x, dtype=b.xp.int32)
    return factors.lu(b, x)


@op
def lu(x: Tensor, pivot: bool = True, get_infos: bool = False, name: str | None = None) -> tuple[Tensor, ...]:
    """L and U packed in one matrix, the row swaps counted from 1, and with `get_infos` the first zero pivot."""
    check_matrices("lu", x)
    if not pivot:
        raise invalid("lu without pivoting is not implemented, as on Paddle's CPU")
    return _lu(x)[: 3 if get_infos else 2]


@op
def lu_unpack(
    x: Tensor, y: Tensor, unpack_ludata: bool = True, unpack_pivots: bool = True, name: str | None = None
) -> tuple[Tensor, Tensor, Tensor]:
    """`(P, L, U)` from the results of `lu`. Those not asked for are empty."""
    check_matrices("lu_unpack", x)
    b, size = x._backend, shorter_side(x)
    permutation, lower, upper = (full_on(b, (0,), 0, x.dtype) for _ in range(3))
    if unpack_pivots:
        order = _checked_order("lu_unpack", x, y)
        permutation = as_type(as_column(arange_on(b, x._shape[-2])) == as_row(order), x.dtype)
    if unpack_ludata:
        lower = ops.tril(x[..., :size], -1)
        lower, upper = lower + identity_like(lower), ops.triu(x[..., :size, :])
    return permutation, lower, upper


@op
def lu_solve(b: Tensor, lu: Tensor, pivots: Tensor, trans: str = "N", name: str | None = None) -> Tensor:
    """The solution of `a @ out = b` from `lu(a)`; `trans` "T" transposes `a`, and "C" conjugates it too."""
    if trans not in ("N", "T", "C"):
        raise invalid(f"lu_solve needs trans to be N, T or C, but got {trans!r}")
    lu, b = checked_system("lu_solve", lu, b)
    order, packed, sides = _checked_order("lu_solve", lu, pivots), widen(lu), widen(b)
    if trans == "N":
        out = substituted(packed, substituted(packed, _rows_at(sides, order), upper=False, unit=True), upper=True)
    else:
        packed = swap_last_axes(packed) if trans == "T" else adjoint(packed)
        out = substituted(packed, substituted(packed, sides, upper=False), upper=True, unit=True)
        out = _rows_at(out, ops.argsort(order))
    return as_type(out, b.dtype)
