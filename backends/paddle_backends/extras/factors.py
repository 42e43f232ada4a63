"""Factorizations and solvers, for non-empty stacks of single- or double-precision matrices.

Those that the standard has come from its `linalg` extension; the others from SciPy, on the host.
"""

from collections.abc import Callable
from functools import cache
from typing import Any

import numpy as np

from paddle_backends.blas import factorizing
from paddle_backends.extras import extra, on_host
from paddle_backends.protocol import Array, Backend
from paddle_backends.quiet import imported


@cache
def lapack(name: str, dtype: np.dtype) -> Any:
    return imported("scipy.linalg").get_lapack_funcs(name, dtype=dtype)


def each_matrix(function: Callable[..., tuple[Any, ...]], *stacks: np.ndarray) -> tuple[np.ndarray, ...]:
    """The results of `function` for each position of equal stacks, stacked in turn."""
    batch = stacks[0].shape[:-2]
    if not batch:
        return function(*stacks)
    results = map(function, *[stack.reshape(-1, *stack.shape[-2:]) for stack in stacks])
    return tuple([np.array(parts).reshape(batch + np.shape(parts[0])) for parts in zip(*results)])


@extra
def failure(b: Backend) -> Any:
    """The exception types by which the functions here report a singular or indefinite matrix."""
    return np.linalg.LinAlgError


@extra
def all_finite(b: Backend, x: Array) -> bool:
    return bool(b.xp.all(b.xp.isfinite(x)))


@extra
def inverse(b: Backend, x: Array) -> Array:
    return b.xp.linalg.inv(x)


@extra
def solve(b: Backend, x: Array, y: Array) -> Array:
    """For stacks of one rank."""
    return b.xp.linalg.solve(x, y)


@extra
def determinant(b: Backend, x: Array) -> Array:
    return b.xp.linalg.det(x)


@extra
def log_determinant(b: Backend, x: Array) -> tuple[Array, Array]:
    return tuple(b.xp.linalg.slogdet(x))


@extra
def cholesky(b: Backend, x: Array) -> Array:
    """The lower factor, from the lower triangle."""
    return b.xp.linalg.cholesky(x)


@extra
def qr(b: Backend, x: Array, complete: bool) -> tuple[Array, Array]:
    return tuple(b.xp.linalg.qr(x, mode="complete" if complete else "reduced"))


@extra
def svd(b: Backend, x: Array, full: bool) -> tuple[Array, Array, Array]:
    return tuple(b.xp.linalg.svd(x, full_matrices=full))


@extra
def singular_values(b: Backend, x: Array) -> Array:
    return b.xp.linalg.svdvals(x)


@extra
def eigh(b: Backend, x: Array, upper: bool) -> tuple[Array, Array]:
    """From one triangle, which the standard cannot choose."""
    return on_host(b, np.linalg.eigh, x, UPLO="U" if upper else "L")


@extra
def eigvalsh(b: Backend, x: Array, upper: bool) -> Array:
    return on_host(b, np.linalg.eigvalsh, x, UPLO="U" if upper else "L")


@extra
def eig(b: Backend, x: Array) -> tuple[Array, Array]:
    """The results may be real if no value is complex, and wider than `x`."""
    return on_host(b, np.linalg.eig, x)


@extra
def eigvals(b: Backend, x: Array) -> Array:
    return on_host(b, np.linalg.eigvals, x)


@extra
def matrix_exp(b: Backend, x: Array) -> Array:
    def exponential(stack: np.ndarray) -> np.ndarray:
        # From 400 rows on SciPy estimates norms, which in single precision gives a result with no right digit.
        wide = np.result_type(stack, np.float64) if stack.shape[-1] >= 400 else stack.dtype
        return imported("scipy.linalg").expm(stack.astype(wide, copy=False)).astype(stack.dtype, copy=False)

    return on_host(b, factorizing(exponential), x)


@extra
def lu(b: Backend, x: Array) -> tuple[Array, Array, Array]:
    """The packed factors, and LAPACK's int32 pivots (counted from 1) and status."""

    def factor(stack: np.ndarray) -> tuple[np.ndarray, ...]:
        packed, pivots, status = each_matrix(lapack("getrf", stack.dtype), stack)
        return packed, np.asarray(pivots + 1, np.int32), np.asarray(status, np.int32)

    return on_host(b, factorizing(factor), x)


def row_order(b: Backend, pivots: Array, rows: int) -> Array:
    """For each row of `L @ U`, the row of the factored matrix that it equals."""
    start = np.arange(rows, dtype=np.float64)[:, None]

    def swap(row: np.ndarray) -> tuple[np.ndarray]:
        return (lapack("laswp", start.dtype)(start, row[0] - 1)[:, 0].astype(np.int64),)

    def order(stack: np.ndarray) -> np.ndarray:
        if stack.shape[-1] > rows or stack.min() < 1 or stack.max() > rows:
            raise ValueError(f"LU factors of {rows} rows need pivots in [1, {rows}], one a row")
        return each_matrix(swap, stack[..., None, :])[0]

    return on_host(b, order, pivots)


@extra
def solve_triangular(b: Backend, x: Array, y: Array, upper: bool, unit: bool) -> Array:
    """For stacks of one batch shape. It substitutes row by row, in all the matrices at once."""
    size, out = x.shape[-1], b.copy(y)
    for at in reversed(range(size)) if upper else range(size):
        row, known = slice(at, at + 1), slice(at + 1, size) if upper else slice(0, at)
        rest = out[..., row, :]
        if known.start < known.stop:
            rest = rest - b.xp.matmul(x[..., row, known], out[..., known, :])
        out[..., row, :] = rest if unit else rest / x[..., row, row]
    return out


def least_squares(b: Backend, x: Array, y: Array, rcond: float, driver: str) -> tuple[Array, Array, Array]:
    """The solution, the int32 rank, and the singular values if the LAPACK `driver` finds them."""
    lstsq = imported("scipy.linalg").lstsq

    def fit(matrix: np.ndarray, targets: np.ndarray) -> tuple[Any, ...]:
        solution, _, rank, values = lstsq(matrix, targets, rcond, check_finite=False, lapack_driver=driver)
        return solution, np.int32(rank), np.empty(0, matrix.real.dtype) if values is None else values

    return on_host(b, lambda *stacks: each_matrix(factorizing(fit), *stacks), x, y)
