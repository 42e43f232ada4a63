"""Rank, pseudo-inverses and least squares."""

from __future__ import annotations

import math
from typing import Any

import numpy as np

import paddle_adapter.tensor as ops
from paddle_adapter.core import (
    Array,
    Backend,
    Tensor,
    as_number,
    as_type,
    constant,
    full_on,
    invalid,
    largest,
    op,
    primitive,
    widen,
)
from paddle_adapter.core.dtypes import float32, int64, real_dtype
from paddle_adapter.tensor.linalg.eigen import eigvalsh
from paddle_adapter.tensor.linalg.factors import NO_CONVERGENCE, singular_values, svd
from paddle_adapter.tensor.linalg.matrices import (
    blank,
    check_matrices,
    finite,
    is_hollow,
    or_fail,
    real_native,
    shorter_side,
)
from paddle_adapter.tensor.linalg.matrix_product import adjoint, as_column, as_row, product
from paddle_adapter.tensor.linalg.norms import p_norm
from paddle_backends.extras import factors
from paddle_backends.extras.products import float_matmul


def _per_matrix(bound: float | Tensor, like: Tensor) -> Any:
    return as_column(as_type(bound, like.dtype)) if isinstance(bound, Tensor) else float(bound)


@op
def matrix_rank(
    x: Tensor,
    tol: float | Tensor | None = None,
    hermitian: bool = False,
    atol: float | Tensor | None = None,
    rtol: float | Tensor | None = None,
    name: str | None = None,
) -> Tensor:
    """How many singular values exceed `tol`, or else both `atol` and `rtol` times the largest."""
    check_matrices("matrix_rank", x, square=hermitian)
    if tol is not None and (atol is not None or rtol is not None):
        raise invalid("matrix_rank takes either tol, or atol and rtol")
    values = ops.abs(eigvalsh(widen(x))) if hermitian else singular_values(widen(x))
    if tol is not None:
        return ops.sum(values > _per_matrix(tol, values), -1)
    floor = 0.0 if atol is None else _per_matrix(atol, values)
    if rtol is None:  # rounding sets the bound, but only where `atol` does not
        rounding = float(np.finfo(values.dtype.label).eps) * largest(*x._shape[-2:])
        relative = (as_type(floor == 0, values.dtype) if isinstance(floor, Tensor) else floor == 0) * rounding
    else:
        relative = _per_matrix(rtol, values)
    peak = p_norm("matrix_rank", values, math.inf, (values.ndim - 1,), True) if hermitian else values[..., :1]
    above = values > peak * relative
    return ops.sum(above if atol is None else above & (values > floor), -1)


def _pseudo_inverse_gradient(g: Tensor, x: Tensor, out: Tensor) -> Tensor:
    """At constant rank. Unlike a gradient through the SVD, it allows equal singular values."""
    if x._shape[-2] < x._shape[-1]:  # so that the square products are the small ones
        return adjoint(_pseudo_inverse_gradient(adjoint(g), adjoint(x), adjoint(out)))
    back, of_back = adjoint(out), adjoint(g)
    rows = product(of_back, product(out, back))
    columns = product(back, product(out, of_back))
    for _ in range(2):  # at full rank these cancel, and one projection would leave their rounding
        rows, columns = rows - product(x, product(out, rows)), columns - product(columns, product(out, x))
    return rows + columns - product(back, product(g, back))


@primitive(_pseudo_inverse_gradient, None, wide=True)
def _pseudo_inverse(b: Backend, x: Array, rcond: Array, *, hermitian: bool) -> Array:
    if is_hollow(b, x):
        return blank(b, x, x.shape[-1], x.shape[-2])
    xp = b.xp
    if hermitian:
        values, u = or_fail(NO_CONVERGENCE, factors.eigh, b, finite(b, x, False), False)
        vh = xp.matrix_transpose(xp.conj(u))
    else:
        u, values, vh = or_fail(NO_CONVERGENCE, factors.svd, b, finite(b, x), False)
    sizes = xp.abs(values)
    kept = sizes > rcond[..., None] * xp.max(sizes, axis=-1, keepdims=True)
    reciprocals = xp.where(kept, 1 / values, xp.zeros((), dtype=values.dtype))
    return xp.conj(float_matmul(b)(xp.matrix_transpose(vh) * reciprocals[..., None, :], xp.matrix_transpose(u)))


def _pseudo_inverse_of(x: Tensor, rcond: float | Tensor, hermitian: bool = False) -> Tensor:
    dtype = float32 if x.dtype.is_half else real_dtype(x.dtype)
    bound = as_type(rcond, dtype) if isinstance(rcond, Tensor) else constant(x._backend, rcond, dtype)
    return _pseudo_inverse(x, bound, hermitian=hermitian)


@op
def pinv(x: Tensor, rcond: float | Tensor = 1e-15, hermitian: bool = False, name: str | None = None) -> Tensor:
    """The Moore-Penrose inverse. Singular values up to `rcond` times the largest count as zero."""
    check_matrices("pinv", x, square=hermitian)
    return _pseudo_inverse_of(x, rcond, hermitian)


def _least_squares_gradients(
    g: tuple[Tensor | None, ...], x: Tensor, y: Tensor, rcond: float
) -> tuple[Tensor | None, Tensor | None]:
    of_x = of_y = None
    if g[0] is not None:
        inverse = _pseudo_inverse_of(x, rcond)
        of_x, of_y = _pseudo_inverse_gradient(product(g[0], adjoint(y)), x, inverse), product(adjoint(inverse), g[0])
    if g[2] is not None:
        u, _, vh = svd(x)
        through_values = product(u * as_row(g[2]), vh)
        of_x = through_values if of_x is None else of_x + through_values
    return of_x, of_y


@primitive(joint=_least_squares_gradients, wide=True)
def _least_squares(b: Backend, x: Array, y: Array, *, rcond: float, driver: str) -> tuple[Array, Array, Array]:
    if is_hollow(b, x):
        values = blank(b, x, 0 if driver == "gelsy" else shorter_side(x), dtype=real_native(b, x))
        return blank(b, x, x.shape[-1], y.shape[-1]), blank(b, x, dtype=b.xp.int32), values
    sides = y if y.shape[-1] else blank(b, y, y.shape[-2], 1)  # LAPACK needs one
    solution, rank, values = or_fail(NO_CONVERGENCE, factors.least_squares, b, finite(b, x), sides, rcond, driver)
    return solution[..., : y.shape[-1]], rank, values


@op
def lstsq(
    x: Tensor, y: Tensor, rcond: float | None = None, driver: str | None = None, name: str | None = None
) -> tuple[Tensor, Tensor, Tensor, Tensor]:
    """The shortest minimiser of `|x @ out - y|`, and the residuals, rank and singular values that `driver` finds."""
    check_matrices("lstsq", x)
    driver = "gelsy" if driver is None else driver
    if driver not in ("gels", "gelsy", "gelsd", "gelss"):
        raise invalid(f"lstsq needs the driver to be gels, gelsy, gelsd or gelss, but got {driver!r}")
    if x.dtype is not y.dtype or x.ndim != y.ndim or any([m != n for m, n in zip(x._shape[:-1], y._shape)]):
        raise invalid(
            "lstsq needs one dtype, and shapes that differ only on the last axis, "
            f"but got {x.dtype.label}{list(x._shape)} and {y.dtype.label}{list(y._shape)}"
        )
    b, real, (rows, columns) = x._backend, real_dtype(x.dtype), x._shape[-2:]
    if driver == "gels":  # it assumes full rank, and notices only an exact lack of it
        rcond = 1e-30
    elif rcond is None:
        rcond = (1e-15 if real.itemsize == 8 else 1e-7) * largest(rows, columns)
    solution, rank, values = _least_squares(x, y, rcond=rcond, driver="gelsy" if driver == "gels" else driver)
    residuals = full_on(b, (0,), 0, real)
    if driver != "gelsy":
        deficient = as_number(ops.any(rank < shorter_side(x)), "A rank")
        if driver == "gels" and deficient:
            raise RuntimeError("(PreconditionNotMet) lstsq needs matrices of full rank for the driver gels")
        if rows > columns and not deficient:
            errors = ops.abs(product(widen(x), widen(solution)) - widen(y))
            residuals = as_type(ops.sum(errors * errors, -2), real)
    if driver in ("gels", "gelsy"):
        values = full_on(b, (0,), 0, real)
    return solution, residuals, full_on(b, (0,), 0, int64) if driver == "gels" else rank, values
