"""Determinants, powers and exponentials of square matrices."""

from __future__ import annotations

import math

import paddle_adapter.tensor as ops
from paddle_adapter.core import (
    Array,
    Backend,
    Tensor,
    as_int,
    as_type,
    broadcast,
    copy,
    filled_like,
    may_be_true,
    op,
    primitive,
    reshaped,
    widen,
)
from paddle_adapter.tensor.linalg.factors import svd
from paddle_adapter.tensor.linalg.matrices import (
    blank,
    check_matrices,
    identity_like,
    is_hollow,
    off_diagonal,
    real_native,
)
from paddle_adapter.tensor.linalg.matrix_product import adjoint, as_row, conjugate, product
from paddle_adapter.tensor.linalg.solvers import inverse
from paddle_backends.extras import factors


def _per_matrix(x: Tensor) -> Tensor:
    return reshaped(x, (*x._shape, 1, 1))


def _determinant_gradient(g: Tensor, x: Tensor, out: Tensor) -> Tensor:
    if not may_be_true(out == 0):
        try:
            return _per_matrix(g * conjugate(out)) * adjoint(inverse(x))
        except ValueError:  # singular after all, in the rounding of the inverse
            pass
    # A singular matrix has no inverse, but still has cofactors.
    u, values, vh = svd(x)
    others = ops.prod(off_diagonal(broadcast(as_row(values), shape=x._shape), 1), -1)
    return _per_matrix(g * conjugate(_determinant(u) * _determinant(vh))) * product(u * as_row(others), vh)


@primitive(_determinant_gradient, wide=True)
def _determinant(b: Backend, x: Array) -> Array:
    return b.xp.ones_like(blank(b, x)) if is_hollow(b, x) else factors.determinant(b, x)


@op
def det(x: Tensor, name: str | None = None) -> Tensor:
    """The determinant of each square matrix."""
    check_matrices("det", x, square=True)
    return _determinant(x)


def _log_determinant_gradient(g: tuple[Tensor | None, Tensor | None], x: Tensor, out: tuple[Tensor, Tensor]) -> Tensor:
    (of_sign, of_log), sign = g, out[0]
    scale = filled_like(sign, 0) if of_log is None else of_log
    if of_sign is not None and x.dtype.kind == "c":
        scale = scale + ops.imag(of_sign * conjugate(sign)) * 1j
    singular = _per_matrix(sign == 0)
    regular = ops.where(singular, identity_like(x), x)
    return ops.where(singular, math.nan, _per_matrix(scale)) * adjoint(inverse(regular))


@primitive(_log_determinant_gradient, wide=True)
def log_determinant(b: Backend, x: Array) -> tuple[Array, Array]:
    """The sign of each determinant, and the real logarithm of its magnitude."""
    if is_hollow(b, x):
        return blank(b, x) + 1, blank(b, x, dtype=real_native(b, x))
    return factors.log_determinant(b, x)


@op
def slogdet(x: Tensor, name: str | None = None) -> Tensor:
    """The sign of each determinant, stacked on the logarithm of its magnitude."""
    check_matrices("slogdet", x, square=True)
    sign, logarithm = log_determinant(x)
    return ops.stack([sign, as_type(logarithm, x.dtype)])


@op
def matrix_power(x: Tensor, n: int, name: str | None = None) -> Tensor:
    """Each square matrix to the integer power `n`."""
    check_matrices("matrix_power", x, square=True)
    n = as_int(n, "The power of matrix_power")
    if n == 0:
        return ops.where(filled_like(x, 0) == 0, identity_like(x), x)  # `x` gets a gradient of zeros
    if n == 1:
        return copy(x)
    out = base = inverse(widen(x)) if n < 0 else widen(x)
    for bit in f"{abs(n):b}"[1:]:
        out = product(out, out)
        if bit == "1":
            out = product(out, base)
    return as_type(out, x.dtype)


def _exponential_gradient(g: Tensor, x: Tensor) -> Tensor:
    size, back = x._shape[-1], adjoint(x)
    blocks = ops.concat([ops.concat([back, g], -1), ops.concat([filled_like(g, 0), back], -1)], -2)
    return _exponential(blocks)[..., :size, size:]


@primitive(_exponential_gradient, wide=True, name="matrix_exp")
def _exponential(b: Backend, x: Array) -> Array:
    if is_hollow(b, x):
        return b.copy(x)
    if factors.all_finite(b, x):
        return factors.matrix_exp(b, x)
    xp = b.xp
    usable = xp.all(xp.isfinite(x), axis=(-2, -1), keepdims=True)
    return xp.where(usable, factors.matrix_exp(b, xp.where(usable, x, xp.zeros_like(x))), xp.full_like(x, math.nan))


@op
def matrix_exp(x: Tensor, name: str | None = None) -> Tensor:
    """The exponential of each square matrix."""
    if not isinstance(x, Tensor):
        x = ops.to_tensor(x)
    if x.ndim:
        check_matrices("matrix_exp", x, square=True)
    return _exponential(x) if x.ndim and not x._shape[-1] == 1 else ops.exp(x)
