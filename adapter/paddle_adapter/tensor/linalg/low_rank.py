"""Randomised decompositions of low rank, after Halko, Martinsson and Tropp (2011)."""

from __future__ import annotations

from collections.abc import Callable
from functools import partial

import paddle_adapter.tensor as ops
from paddle_adapter.core import Tensor, as_type, full_on, invalid, op, widen
from paddle_adapter.core.dtypes import float32, real_dtype
from paddle_adapter.core.early_checks import check_repeats
from paddle_adapter.tensor.linalg.factors import qr, svd
from paddle_adapter.tensor.linalg.matrices import check_matrices, shorter_side
from paddle_adapter.tensor.linalg.matrix_product import adjoint, product

_DEFAULT_RANK = 6
Multiply = Callable[[Tensor], Tensor]


def from_products(
    name: str, x: Tensor, times: Multiply, adjoint_times: Multiply, q: int | None, niter: int
) -> tuple[Tensor, Tensor, Tensor]:
    """The factors of a matrix with the shape and dtype of `x`, which is known only by its widened products."""
    limit = shorter_side(x)
    rank = min(limit, _DEFAULT_RANK) if q is None or limit == 0 else q
    check_repeats(niter, "niter")
    if rank < 0 or rank > limit or niter < 0:
        raise invalid(f"{name} needs q in [0, {limit}] and niter of 0 or more, but got {q} and {niter}")
    dtype = float32 if x.dtype.is_half else x.dtype
    basis = qr(times(ops.randn_like(full_on(x._backend, (x._shape[-1], rank), 0, dtype))))[0]
    for _ in range(niter):
        basis = qr(times(qr(adjoint_times(basis))[0]))[0]
    u, values, vh = svd(adjoint(adjoint_times(basis)))
    return as_type(product(basis, u), x.dtype), as_type(values, real_dtype(x.dtype)), as_type(adjoint(vh), x.dtype)


def _low_rank(name: str, x: Tensor, center: Tensor | None, q: int | None, niter: int) -> tuple[Tensor, Tensor, Tensor]:
    matrix = widen(x) if center is None else widen(x) - widen(center)
    back = adjoint(matrix)
    return from_products(name, x, lambda y: product(matrix, as_type(y, matrix.dtype)), partial(product, back), q, niter)


@op
def svd_lowrank(
    x: Tensor, q: int | None = None, niter: int = 2, M: Tensor | None = None, name: str | None = None
) -> tuple[Tensor, Tensor, Tensor]:
    """`(U, S, V)` of rank `q` with `U * S @ V.H` close to `x - M`, from `niter` rounds of subspace iteration."""
    check_matrices("svd_lowrank", x)
    return _low_rank("svd_lowrank", x, M, q, niter)


@op
def pca_lowrank(
    x: Tensor, q: int | None = None, center: bool = True, niter: int = 2, name: str | None = None
) -> tuple[Tensor, Tensor, Tensor]:
    """`svd_lowrank` of `x`, less the mean of its rows if `center`."""
    check_matrices("pca_lowrank", x)
    return _low_rank("pca_lowrank", x, ops.mean(widen(x), -2, keepdim=True) if center else None, q, niter)
