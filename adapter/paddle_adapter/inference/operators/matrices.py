"""Factors, solvers and functions of matrices."""

from __future__ import annotations

from functools import partial
from typing import Any

import paddle_adapter.tensor as ops
from paddle_adapter import compat
from paddle_adapter.core import Tensor
from paddle_adapter.inference.operators.row import Row, namesakes
from paddle_adapter.nn.layer.norm.spectral import over_spectral_norm
from paddle_adapter.tensor import linalg


def _qr(x: Tensor, *, mode: str) -> Any:
    return (ops.zeros([0], x.dtype), linalg.qr(x, mode)) if mode == "r" else linalg.qr(x, mode)


def _rank(x: Tensor, tol: Any, *, use_default_tol: bool, hermitian: bool) -> Tensor:
    return linalg.matrix_rank(x, None if use_default_tol else tol, hermitian)


ROWS = {
    **namesakes(linalg, "eigvals multi_dot slogdet svdvals"),
    "slogdet_v2": Row(lambda x: tuple(compat.slogdet(x)), "x", 2),
    "matrix_power": Row(linalg.matrix_power, "x; n"),
    "matrix_rank": Row(_rank, "x; tol use_default_tol hermitian"),
    "matrix_rank_tol": Row(_rank, "x atol_tensor; use_default_tol hermitian"),
    "matrix_rank_atol_rtol": Row(linalg.matrix_rank, "x atol=atol rtol=rtol; hermitian"),
    "spectral_norm": Row(over_spectral_norm, "weight u v; dim power_iters eps"),
    "cholesky": Row(linalg.cholesky, "x; upper"),
    "eig": Row(linalg.eig, "x", 2),
    "eigh": Row(linalg.eigh, "x; UPLO", 2),
    "eigvalsh": Row(linalg.eigvalsh, "x; UPLO=uplo"),
    "lu": Row(partial(linalg.lu, get_infos=True), "x; pivot", 3),
    "lu_unpack": Row(linalg.lu_unpack, "x y; unpack_ludata unpack_pivots", 3),
    "qr": Row(_qr, "x; mode", 2),
    "svd": Row(linalg.svd, "x; full_matrices", 3),
    "cholesky_solve": Row(linalg.cholesky_solve, "x y; upper"),
    "lstsq": Row(linalg.lstsq, "x y rcond:number; driver", 4),
    "lu_solve": Row(linalg.lu_solve, "b lu pivots; trans"),
    "triangular_solve": Row(linalg.triangular_solve, "x y; upper transpose unitriangular"),
}
