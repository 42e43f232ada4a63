"""Products of Householder reflectors, as LAPACK's QR leaves them."""

from __future__ import annotations

import paddle_adapter.tensor as ops
from paddle_adapter.core import Tensor, as_type, op, widen
from paddle_adapter.tensor.linalg.matrices import check_matrices, identity_like, require
from paddle_adapter.tensor.linalg.matrix_product import adjoint, as_column, product
from paddle_adapter.tensor.linalg.solvers import substituted


def _reflected_identity(name: str, x: Tensor, tau: Tensor) -> Tensor:
    require(x.dtype is tau.dtype, f"{name} needs x and tau in one dtype, not {x.dtype} and {tau.dtype}")
    misfit = x.ndim < 2 or tau.ndim != x.ndim - 1 or any([m != n for m, n in zip(x._shape[:-2], tau._shape)])
    require(not misfit, f"{name} needs one vector in tau for each matrix in x", x, tau)
    (rows, columns), count = x._shape[-2:], tau._shape[-1]
    require(not (rows < columns or columns < count), f"{name} needs rows >= columns >= reflectors", x, tau)
    check_matrices(name, x)
    x, scales = widen(x), as_column(widen(tau))
    vectors = ops.tril(x[..., :count], -1)
    vectors = vectors + identity_like(vectors)
    # All the reflectors at once are I - V T V.H, where T has the inverse diag(1 / tau) + triu(V.H V, 1).
    back = scales * adjoint(vectors)
    return identity_like(x) - product(
        vectors, substituted(product(back, vectors), back[..., :columns], upper=True, unit=True)
    )


@op
def householder_product(x: Tensor, tau: Tensor, name: str | None = None) -> Tensor:
    """The first columns of the product of the reflectors below the diagonal of `x`, with the scales `tau`."""
    return as_type(_reflected_identity("householder_product", x, tau), x.dtype)


@op
def ormqr(
    x: Tensor, tau: Tensor, y: Tensor, left: bool = True, transpose: bool = False, name: str | None = None
) -> Tensor:
    """`Q @ y`, or without `left` `y @ Q`. Q is `householder_product(x, tau)` or, with `transpose`, its adjoint."""
    q = _reflected_identity("ormqr", x, tau)
    q = adjoint(q) if transpose else q
    first, second = (q, widen(y)) if left else (widen(y), q)
    fits = y.dtype is x.dtype and y.ndim == x.ndim and not first._shape[-1] != second._shape[-2]
    require(fits, "ormqr needs y to have the dtype of x, and a shape that Q can multiply", x, y)
    return as_type(product(first, second), x.dtype)
