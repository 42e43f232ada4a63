"""Linear algebra. `__all__` lists what `paddle` itself offers; `paddle.linalg` and `Tensor` pick their own."""

from paddle_adapter.tensor.linalg.contraction import einsum, tensordot
from paddle_adapter.tensor.linalg.covariance import corrcoef, cov
from paddle_adapter.tensor.linalg.distances import cdist, dist, pdist
from paddle_adapter.tensor.linalg.eigen import eig, eigh, eigvals, eigvalsh
from paddle_adapter.tensor.linalg.elimination import lu, lu_solve, lu_unpack
from paddle_adapter.tensor.linalg.factors import cholesky, qr, svd, svdvals
from paddle_adapter.tensor.linalg.least_squares import lstsq, matrix_rank, pinv
from paddle_adapter.tensor.linalg.low_rank import pca_lowrank, svd_lowrank
from paddle_adapter.tensor.linalg.matrix_functions import det, matrix_exp, matrix_power, slogdet
from paddle_adapter.tensor.linalg.norms import cond, matrix_norm, norm, vector_norm
from paddle_adapter.tensor.linalg.products import (
    addmm,
    addmm_,
    baddbmm,
    baddbmm_,
    bmm,
    cross,
    dot,
    fp8_fp8_half_gemm_fused,
    ger,
    inner,
    kron,
    matmul,
    mm,
    multi_dot,
    mv,
    outer,
    trace,
    vecdot,
)
from paddle_adapter.tensor.linalg.reflectors import householder_product, ormqr
from paddle_adapter.tensor.linalg.short_time import istft, stft
from paddle_adapter.tensor.linalg.solvers import cholesky_inverse, cholesky_solve, inverse, solve, triangular_solve

__all__ = [
    "addmm",
    "addmm_",
    "baddbmm",
    "baddbmm_",
    "bmm",
    "cdist",
    "cholesky",
    "cross",
    "dist",
    "dot",
    "eigvalsh",
    "einsum",
    "ger",
    "inner",
    "inverse",
    "kron",
    "matmul",
    "mm",
    "mv",
    "norm",
    "outer",
    "pdist",
    "tensordot",
    "trace",
    "vecdot",
]

inv = inverse
