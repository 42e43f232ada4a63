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
from paddle_adapter.tensor.manipulation.slices import padded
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
    packed, of_packed, size = out[0], g[0], max(rows, columns)
    if rows != columns:  # as the corner of a square matrix whose further pivots are 1
        widths = [*[(0, 0)] * (packed.ndim - 2), (0, size - rows), (0, size - columns)]
        packed, of_packed = padded(packed, widths), padded(of_packed, widths)
        packed = packed + identity_like(packed) * as_type(
            arange_on(packed._backend, size) >= min(rows, columns), packed.dtype
        )
    lower, upper = adjoint(ops.tril(packed, -1) + identity_like(packed)), ops.triu(packed)
    middle = ops.tril(product(lower, ops.tril(of_packed, -1)), -1) + ops.triu(
        product(ops.triu(of_packed), adjoint(upper))
    )
    of_ordered = over_adjoint(substituted(lower, middle, upper=True, unit=True), upper)[..., :rows, :columns]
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
