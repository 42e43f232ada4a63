"""Factorizations and solvers on NumPy.

`np.linalg` widens float32 to float64 and spends microseconds in Python, so these call the ufuncs beneath it.
A ufunc reports LAPACK's failure as an invalid floating-point operation.
"""

import math
import sys
from collections.abc import Callable
from functools import cache, wraps
from typing import Any

import numpy as np

from paddle_backends.blas import factorizing
from paddle_backends.extras.factors import each_matrix, lapack
from paddle_backends.numpy import private
from paddle_backends.numpy.backend import NumpyBackend
from paddle_backends.numpy_versions import error_scopes
from paddle_backends.protocol import Array
from paddle_backends.quiet import imported, is_present

_LAPACK_BLOCK = 64

_raising = error_scopes(all="ignore", invalid="raise")


def _failing_at_nan(function: Callable[..., Array]) -> Callable[..., Array]:
    """WebAssembly has no floating-point flags, so there NumPy 2.4 reports a failure only by a result of NaN."""

    @wraps(function)
    def call(*arrays: Array) -> Array:
        out = function(*arrays)
        if np.isnan(out).any() and all([np.isfinite(array).all() for array in arrays]):
            raise np.linalg.LinAlgError
        return out

    return call if sys.platform == "emscripten" else function


@NumpyBackend.extra
def failure() -> Any:
    return FloatingPointError, np.linalg.LinAlgError


@NumpyBackend.extra
def all_finite(x: Array) -> bool:
    finite = np.isfinite(x)
    return finite.item(finite.argmin())  # on few elements, several times quicker than `all`


@NumpyBackend.extra
@factorizing
@_failing_at_nan
def inverse(x: Array) -> Array:
    return _raising().run(private.inv, x)


@NumpyBackend.extra
@factorizing
@_failing_at_nan
def solve(x: Array, y: Array) -> Array:
    return _raising().run(private.solve, x, y)


@NumpyBackend.extra
@factorizing
def determinant(x: Array) -> Array:
    # The ufunc goes through a logarithm, which costs float32 several digits.
    return np.asarray(private.det(x.astype(np.promote_types(x.dtype, np.float64), copy=False)), x.dtype)


@NumpyBackend.extra
@factorizing
def log_determinant(x: Array) -> tuple[Array, Array]:
    return tuple(private.slogdet(x))


@NumpyBackend.extra
@factorizing
@_failing_at_nan
def cholesky(x: Array) -> Array:
    return _raising().run(private.cholesky_lo, x)


@NumpyBackend.extra
@factorizing
def svd(x: Array, full: bool) -> tuple[Array, Array, Array]:
    return tuple(_raising().run(private.svd_f if full else private.svd_s, x))


@NumpyBackend.extra
@factorizing
def singular_values(x: Array) -> Array:
    return _raising().run(private.svd, x)


@NumpyBackend.extra
@factorizing
def eigh(x: Array, upper: bool) -> tuple[Array, Array]:
    return tuple(_raising().run(private.eigh_up if upper else private.eigh_lo, x))


@NumpyBackend.extra
@factorizing
def eigvalsh(x: Array, upper: bool) -> Array:
    return _raising().run(private.eigvalsh_up if upper else private.eigvalsh_lo, x)


@NumpyBackend.extra
@factorizing
def eig(x: Array) -> tuple[Array, Array]:
    return tuple(_raising().run(private.eig, x))


@NumpyBackend.extra
@factorizing
def eigvals(x: Array) -> Array:
    return _raising().run(private.eigvals, x)


@NumpyBackend.extra
@factorizing
def qr(x: Array, complete: bool) -> Any:
    if x.ndim > 2 or complete or not is_present("scipy.linalg"):
        return NotImplemented
    size, workspace = min(x.shape), _LAPACK_BLOCK * (x.shape[1] + _LAPACK_BLOCK + 1)
    packed, scales, _, _ = lapack("geqrf", x.dtype)(x, workspace)
    r = np.where(np.arange(size)[:, None] > np.arange(x.shape[1]), 0, packed[:size])
    return lapack("orgqr", x.dtype)(packed[:, :size], scales, workspace, True)[0], r


@cache
def _trsm(dtype: np.dtype) -> Any:
    return imported("scipy.linalg").get_blas_funcs("trsm", dtype=dtype)


@NumpyBackend.extra
@factorizing
def solve_triangular(x: Array, y: Array, upper: bool, unit: bool) -> Any:
    if math.prod(x.shape[:-2]) > 4 * x.shape[-1]:  # a loop over rows is then the shorter one
        return NotImplemented
    trsm = _trsm(x.dtype)
    # Transposed, a C-ordered system is in BLAS's order, with the matrix on the right.
    return each_matrix(lambda matrix, sides: (trsm(1.0, matrix.T, sides.T, 1, upper, 0, unit).T,), x, y)[0]
