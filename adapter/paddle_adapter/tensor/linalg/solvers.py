"""Inverses and square linear systems."""

from __future__ import annotations

import operator

import paddle_adapter.tensor as ops
from paddle_adapter.core import (
    Array,
    Backend,
    Tensor,
    as_type,
    broadcast_shapes,
    invalid,
    op,
    primitive,
    reshaped,
    widen,
)
from paddle_adapter.tensor.linalg.matrices import check_matrices, is_hollow, or_fail
from paddle_adapter.tensor.linalg.matrix_product import (
    adjoint,
    as_column,
    conjugate,
    in_one_dtype,
    product,
    swap_last_axes,
)
from paddle_backends.extras import factors

_SINGULAR = "Input is not invertible: a matrix is singular"


@primitive(lambda g, out: -product(product(conjugate(out), g, True), conjugate(out), False, True), wide=True)
def _inverse(b: Backend, x: Array) -> Array:
    return b.copy(x) if is_hollow(b, x) else or_fail(_SINGULAR, factors.inverse, b, x)


@op
def inverse(x: Tensor, name: str | None = None) -> Tensor:
    """The inverse of each square matrix."""
    check_matrices("inverse", x, square=True)
    return _inverse(x)


def _in_one_batch(b: Backend, x: Array, y: Array) -> tuple[Array, Array]:
    if x.ndim == 2 == y.ndim or x.shape[:-2] == y.shape[:-2]:
        return x, y
    batch = broadcast_shapes("solve", x.shape[:-2], y.shape[:-2])
    return b.xp.broadcast_to(x, (*batch, *x.shape[-2:])), b.xp.broadcast_to(y, (*batch, *y.shape[-2:]))


def _solve_gradients(g: Tensor, x: Tensor, out: Tensor, wanted: list[bool]) -> tuple[Tensor | None, Tensor]:
    of_y = solved(adjoint(x), g)
    return -product(of_y, conjugate(out), False, True) if wanted[0] else None, of_y


@primitive(joint=_solve_gradients, wide=True)
def solved(b: Backend, x: Array, y: Array) -> Array:
    x, y = _in_one_batch(b, x, y)
    return b.copy(y) if is_hollow(b, y) else or_fail(_SINGULAR, factors.solve, b, x, y)


def _triangular_gradients(
    g: Tensor, x: Tensor, out: Tensor, upper: bool, unit: bool, wanted: list[bool]
) -> tuple[Tensor | None, Tensor]:
    of_y = substituted(adjoint(x), g, upper=not upper, unit=unit)
    if not wanted[0]:
        return None, of_y
    of_x = -product(of_y, conjugate(out), False, True)
    return ops.triu(of_x, int(unit)) if upper else ops.tril(of_x, -int(unit)), of_y


@primitive(joint=_triangular_gradients, wide=True)
def substituted(b: Backend, x: Array, y: Array, *, upper: bool, unit: bool = False) -> Array:
    """The solution of `x @ out = y`, reading one triangle of `x`."""
    x, y = _in_one_batch(b, x, y)
    return b.copy(y) if is_hollow(b, y) else factors.solve_triangular(b, x, y, upper, unit)


def over_adjoint(y: Tensor, upper_triangle: Tensor) -> Tensor:
    """`y` times the inverse of the adjoint of an upper triangle."""
    return adjoint(substituted(upper_triangle, adjoint(y), upper=True))


def checked_system(name: str, x: Tensor, y: Tensor) -> tuple[Tensor, Tensor]:
    """Square matrices and their right-hand sides, in one dtype."""
    check_matrices(name, x, square=True)
    if y._array.ndim < 2 or y._array.shape[-2] != x._array.shape[-1]:
        raise invalid(f"{name} cannot solve matrices of shape {list(x._shape)} for sides of shape {list(y._shape)}")
    return in_one_dtype(name, x, y)


@op(aliases={"A": "x", "B": "y"})
def solve(x: Tensor, y: Tensor, left: bool = True, name: str | None = None) -> Tensor:
    """The solution of `x @ out = y`, or without `left` of `out @ x = y`. `y` may hold one vector a matrix."""
    if not left:
        check_matrices("solve", x)
        check_matrices("solve", y)
        return swap_last_axes(solve(swap_last_axes(x), swap_last_axes(y)))
    rank = y._array.ndim
    vectors = rank == 1 or (rank == x._array.ndim - 1 and not any(map(operator.ne, x._shape, y._shape)))
    x, y = checked_system("solve", x, as_column(y) if vectors else y)
    out = solved(x, y)
    return reshaped(out, out._shape[:-1]) if vectors else out


@op
def triangular_solve(
    x: Tensor,
    y: Tensor,
    upper: bool = True,
    transpose: bool = False,
    unitriangular: bool = False,
    name: str | None = None,
) -> Tensor:
    """The solution of `x @ out = y` for one triangle of `x`, which may be transposed or have ones on its diagonal."""
    x, y = checked_system("triangular_solve", x, y)
    matrix = swap_last_axes(x) if transpose else x
    return substituted(matrix, y, upper=bool(upper) != bool(transpose), unit=bool(unitriangular))


@op
def cholesky_solve(x: Tensor, y: Tensor, upper: bool = False, name: str | None = None) -> Tensor:
    """The solution of `a @ out = x`, where `y` is the Cholesky factor of `a`."""
    factor, sides = checked_system("cholesky_solve", y, x)
    wide = widen(factor)
    lower, higher = (adjoint(wide), wide) if upper else (wide, adjoint(wide))
    return as_type(substituted(higher, substituted(lower, widen(sides), upper=False), upper=True), sides.dtype)


@op
def cholesky_inverse(x: Tensor, upper: bool = False, name: str | None = None) -> Tensor:
    """The inverse of the matrix whose Cholesky factor is `x`."""
    check_matrices("cholesky_inverse", x, square=True)
    root = _inverse(widen(x))
    return as_type(
        product(root, conjugate(root), False, True) if upper else product(conjugate(root), root, True), x.dtype
    )
