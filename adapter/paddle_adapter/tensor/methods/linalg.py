"""Tensor's methods from linear algebra."""

from __future__ import annotations

from typing import Any

from paddle_adapter.core import Tensor, as_type, constant, op, promote_types
from paddle_adapter.tensor import linalg
from paddle_adapter.tensor.linalg.matrix_product import product


def _like(own: Tensor, other: Any) -> tuple[Tensor, Tensor]:
    """Both operands of `@` in the dtype of `own`, as in Paddle, unless that would drop fractions or imaginary parts."""
    if not isinstance(other, Tensor):
        other = constant(own._backend, other)
    same_kind = own.dtype.kind == other.dtype.kind != "c"
    dtype = (
        own.dtype if same_kind or "s" in (own.dtype.kind, other.dtype.kind) else promote_types(own.dtype, other.dtype)
    )
    return as_type(own, dtype), as_type(other, dtype)


class LinalgMethods:
    @op(name="matmul")
    def __matmul__(self: Any, y: Any) -> Tensor:
        if isinstance(y, Tensor) and y.dtype is self.dtype:
            return product(self, y)
        return product(*_like(self, y))

    @op(name="matmul")
    def __rmatmul__(self: Any, y: Any) -> Tensor:
        return product(*_like(self, y)[::-1])

    addmm = linalg.addmm
    addmm_ = linalg.addmm_
    baddbmm = linalg.baddbmm
    baddbmm_ = linalg.baddbmm_
    bmm = linalg.bmm
    cdist = linalg.cdist
    cholesky = linalg.cholesky
    cholesky_inverse = linalg.cholesky_inverse
    cholesky_solve = linalg.cholesky_solve
    cond = linalg.cond
    corrcoef = linalg.corrcoef
    cov = linalg.cov
    cross = linalg.cross
    dist = linalg.dist
    dot = linalg.dot
    eig = linalg.eig
    eigvals = linalg.eigvals
    eigvalsh = linalg.eigvalsh
    householder_product = linalg.householder_product
    inner = linalg.inner
    inverse = linalg.inverse
    istft = linalg.istft
    kron = linalg.kron
    lstsq = linalg.lstsq
    lu = linalg.lu
    lu_unpack = linalg.lu_unpack
    matmul = linalg.matmul
    matrix_power = linalg.matrix_power
    mm = linalg.mm
    multi_dot = linalg.multi_dot
    mv = linalg.mv
    norm = linalg.norm
    ormqr = linalg.ormqr
    outer = linalg.outer
    pca_lowrank = linalg.pca_lowrank
    pinv = linalg.pinv
    qr = linalg.qr
    slogdet = linalg.slogdet
    solve = linalg.solve
    stft = linalg.stft
    svd_lowrank = linalg.svd_lowrank
    tensordot = linalg.tensordot
    trace = linalg.trace
