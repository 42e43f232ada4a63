"""The Cholesky, QR and singular value decompositions."""

from __future__ import annotations

import math
from typing import Any

import paddle_adapter.tensor as ops
from paddle_adapter.core import Array, Backend, Tensor, copy, filled_like, invalid, op, primitive
from paddle_adapter.tensor.linalg.matrices import (
    blank,
    blank_basis,
    check_matrices,
    finite,
    is_hollow,
    off_diagonal,
    or_fail,
    real_native,
    require,
    shorter_side,
)
from paddle_adapter.tensor.linalg.matrix_product import adjoint, as_column, as_row, product
from paddle_adapter.tensor.linalg.solvers import over_adjoint, substituted
from paddle_backends.extras import factors

NO_CONVERGENCE = "the iteration did not converge"


def _from_lower_triangle(x: Tensor) -> Tensor:
    """The Hermitian matrix with the lower triangle of `x`."""
    both = ops.tril(x) + adjoint(ops.tril(x))
    return (both + off_diagonal(both, 0)) / 2


def _cholesky_gradient(g: Tensor, out: Tensor) -> Tensor:
    upper = adjoint(out)
    middle = _from_lower_triangle(product(upper, g)) / 2
    return over_adjoint(substituted(upper, middle, upper=True), upper)


@primitive(_cholesky_gradient, wide=True)
def _cholesky(b: Backend, x: Array) -> Array:
    if is_hollow(b, x):
        return b.copy(x)
    problem = "Cholesky decomposition was not successful: a matrix is not positive definite"
    return or_fail(problem, factors.cholesky, b, finite(b, x, upper=False))


@op
def cholesky(x: Tensor, upper: bool = False, name: str | None = None) -> Tensor:
    """The lower triangle `L` with `L @ L.H == x`, for positive definite matrices; with `upper`, its adjoint."""
    require(x.ndim >= 2 and not x._shape[-1] != x._shape[-2], "cholesky needs square matrices", x)
    check_matrices("cholesky", x)
    return copy(adjoint(_cholesky(adjoint(x)))) if upper else _cholesky(x)


def _leading_columns(basis: Tensor, g: Tensor | None, count: int) -> tuple[Tensor, Tensor]:
    """The first columns of a unitary basis, and their gradient. The others just stay orthogonal to them."""
    if basis._shape[-1] == count:
        return basis, filled_like(basis, 0) if g is None else g
    first = basis[..., :count]
    if g is None:
        return first, filled_like(first, 0)
    return first, g[..., :count] - product(basis[..., count:], product(adjoint(g[..., count:]), first))


def _qr_gradient(g: tuple[Tensor | None, Tensor | None], out: tuple[Tensor, Tensor]) -> Tensor:
    size, columns = shorter_side(out[1]), out[1]._shape[-1]
    (q, of_q), r = _leading_columns(out[0], g[0], size), out[1][..., :size, :]
    of_r = filled_like(r, 0) if g[1] is None else g[1][..., :size, :]
    if columns > size:  # the further columns of R are Q.H times those of the input
        further = product(q, of_r[..., size:])
        of_q = of_q + product(product(q, r[..., size:]), adjoint(of_r[..., size:]))
        r, of_r = r[..., :size], of_r[..., :size]
    middle = _from_lower_triangle(product(r, adjoint(of_r)) - product(adjoint(of_q), q))
    leading = over_adjoint(of_q + product(q, middle), r)
    return ops.concat([leading, further], -1) if columns > size else leading


@primitive(_qr_gradient, wide=True)
def _qr(b: Backend, x: Array, *, complete: bool) -> tuple[Array, Array]:
    if not is_hollow(b, x):
        return factors.qr(b, x, complete)
    rows, columns = x.shape[-2:]
    size = rows if complete else shorter_side(x)
    return blank_basis(b, x, rows, size), blank(b, x, size, columns)


@op
def qr(x: Tensor, mode: str = "reduced", name: str | None = None) -> Any:
    """`(Q, R)`, with orthonormal columns and an upper triangle. `mode` is "reduced", "complete", or "r" for R alone."""
    check_matrices("qr", x)
    if mode not in ("reduced", "complete", "r"):
        raise invalid(f"qr needs the mode to be reduced, complete or r, but got {mode!r}")
    pair = _qr(x, complete=mode == "complete")
    return pair[1] if mode == "r" else pair


def gaps(values: Tensor) -> Tensor:
    """`values[j] - values[i]`, to divide by: the diagonal is infinite."""
    return off_diagonal(as_row(values) - as_column(values), math.inf)


def skew(x: Tensor) -> Tensor:
    return (x - adjoint(x)) / 2


def _svd_gradient(g: tuple[Tensor | None, ...], out: tuple[Tensor, Tensor, Tensor]) -> Tensor:
    values, size = out[1], out[1]._shape[-1]
    if g[0] is None and g[1] is not None and g[2] is None:
        return product(out[0][..., :size] * as_row(g[1]), out[2][..., :size, :])
    u, of_u = _leading_columns(out[0], g[0], size)
    v, of_v = _leading_columns(adjoint(out[2]), None if g[2] is None else adjoint(g[2]), size)
    in_u, in_v, row = product(adjoint(u), of_u), product(adjoint(v), of_v), as_row(values)
    sums = row + as_column(values)
    core = skew(in_u + in_v) / gaps(values) + skew(in_u - in_v) / ops.where(sums == 0, math.inf, sums)
    if g[1] is not None:
        core = core + ops.diag_embed(g[1])
    left = product(u, core)
    if u._shape[-2] > size and g[0] is not None:
        left = left + (of_u - product(u, in_u)) / row
    total = product(left, adjoint(v))
    if v._shape[-2] > size and g[2] is not None:
        total = total + product(u, adjoint((of_v - product(v, in_v)) / row))
    return total


@primitive(_svd_gradient, wide=True)
def _svd(b: Backend, x: Array, *, full: bool) -> tuple[Array, Array, Array]:
    if not is_hollow(b, x):
        return or_fail(NO_CONVERGENCE, factors.svd, b, finite(b, x), full)
    (rows, columns), size = x.shape[-2:], shorter_side(x)
    u, vh = blank_basis(b, x, rows, rows if full else size), blank_basis(b, x, columns if full else size, columns)
    return u, blank(b, x, size, dtype=real_native(b, x)), vh


@primitive(lambda g, x: _svd_gradient((None, g, None), _svd(x, full=False)), wide=True)
def singular_values(b: Backend, x: Array) -> Array:
    if is_hollow(b, x):
        return blank(b, x, shorter_side(x), dtype=real_native(b, x))
    return or_fail(NO_CONVERGENCE, factors.singular_values, b, finite(b, x))


@op
def svd(x: Tensor, full_matrices: bool = False, name: str | None = None) -> tuple[Tensor, Tensor, Tensor]:
    """`(U, S, VH)` with `U * S @ VH == x`, the largest singular value first."""
    check_matrices("svd", x)
    return _svd(x, full=bool(full_matrices))


@op
def svdvals(x: Tensor, name: str | None = None) -> Tensor:
    """The singular values of each matrix, the largest first."""
    check_matrices("svdvals", x)
    return singular_values(x)
