"""The standard's linear algebra."""

from __future__ import annotations

from collections.abc import Sequence
from functools import partial
from typing import Any, NamedTuple

import paddle_adapter.tensor as ops
from paddle_adapter import linalg as ours
from paddle_adapter.array_api import statistics
from paddle_adapter.array_api.dtypes import alike, finfo, floating
from paddle_adapter.array_api.elementwise import real
from paddle_adapter.array_api.manipulation import Axes, axes_of, broadcast_arrays
from paddle_adapter.core import DataType, Tensor, invalid
from paddle_adapter.linalg import det, eigvals, eigvalsh, inv, matrix_power, matrix_transpose, svdvals

__all__ = [
    "cholesky", "cross", "det", "diagonal", "eig", "eigh", "eigvals", "eigvalsh", "inv", "matmul", "matrix_norm",
    "matrix_power", "matrix_rank", "matrix_transpose", "outer", "pinv", "qr", "slogdet", "solve", "svd", "svdvals",
    "tensordot", "trace", "vecdot", "vector_norm",
]  # fmt: skip


class Eigen(NamedTuple):
    eigenvalues: Tensor
    eigenvectors: Tensor


class QR(NamedTuple):
    Q: Tensor
    R: Tensor


class SVD(NamedTuple):
    U: Tensor
    S: Tensor
    Vh: Tensor


class LogDeterminant(NamedTuple):
    sign: Tensor
    logabsdet: Tensor


def matmul(x1: Tensor, x2: Tensor, /) -> Tensor:
    x, y = alike(x1, x2)
    return ops.matmul(x, y)


def outer(x1: Tensor, x2: Tensor, /) -> Tensor:
    x, y = alike(x1, x2)
    return x[:, None] * y


def vecdot(x1: Tensor, x2: Tensor, /, *, axis: int = -1) -> Tensor:
    x, y = alike(x1, x2)
    if x.shape[axis] != y.shape[axis]:
        raise invalid(f"vecdot needs one size along axis {axis}, but got {list(x.shape)} and {list(y.shape)}")
    return statistics.sum(ops.conj(x) * y, axis=axis, dtype=x.dtype)


def tensordot(x1: Tensor, x2: Tensor, /, *, axes: int | tuple[Sequence[int], Sequence[int]] = 2) -> Tensor:
    """Contracted axes must match, where Paddle would broadcast them."""
    x, y = alike(x1, x2)
    first, second = (range(-axes, 0), range(axes)) if isinstance(axes, int) else axes
    pairs = [axes_of(tuple(first), x.ndim, "tensordot"), axes_of(tuple(second), y.ndim, "tensordot")]
    if [x.shape[at] for at in pairs[0]] != [y.shape[at] for at in pairs[1]]:
        raise invalid(f"tensordot cannot contract the axes {pairs} of the shapes {list(x.shape)} and {list(y.shape)}")
    return ops.tensordot(x, y, pairs if pairs[0] else 0)


def cross(x1: Tensor, x2: Tensor, /, *, axis: int = -1) -> Tensor:
    x, y = broadcast_arrays(*alike(x1, x2))
    return ops.cross(x, y, axis)


def diagonal(x: Tensor, /, *, offset: int = 0) -> Tensor:
    return ops.diagonal(x, offset, -2, -1)


def trace(x: Tensor, /, *, offset: int = 0, dtype: DataType | None = None) -> Tensor:
    return statistics.sum(diagonal(x, offset=offset), axis=-1, dtype=dtype)


def cholesky(x: Tensor, /, *, upper: bool = False) -> Tensor:
    return ours.cholesky(x, upper)


def eig(x: Tensor, /) -> Eigen:
    return Eigen(*ours.eig(x))


def eigh(x: Tensor, /) -> Eigen:
    return Eigen(*ours.eigh(x))


def qr(x: Tensor, /, *, mode: str = "reduced") -> QR:
    return QR(*ours.qr(x, mode))


def svd(x: Tensor, /, *, full_matrices: bool = True) -> SVD:
    return SVD(*ours.svd(x, full_matrices))


def slogdet(x: Tensor, /) -> LogDeterminant:
    sign, logarithm = ours.slogdet(x)
    return LogDeterminant(sign, real(logarithm))


def solve(x1: Tensor, x2: Tensor, /) -> Tensor:
    """Only a 1-D `x2` is a vector, where Paddle would also take a batch of them."""
    x, y = alike(x1, x2)
    columns = y[:, None] if y.ndim == 1 else y
    solution = ours.solve(x, columns[(None,) * (x.ndim - columns.ndim)])
    return solution[..., 0] if y.ndim == 1 else solution


def _cutoff(x: Tensor, rtol: Any) -> Any:
    """The share of the largest singular value under which the others count as 0."""
    return rtol[..., None] if isinstance(rtol, Tensor) else max(x.shape[-2:]) * finfo(x).eps if rtol is None else rtol


def matrix_rank(x: Tensor, /, *, rtol: Any = None) -> Tensor:
    values = svdvals(x)
    return statistics.count_nonzero(values > values[..., :1] * _cutoff(x, rtol), axis=-1)


def pinv(x: Tensor, /, *, rtol: Any = None) -> Tensor:
    return ours.pinv(x, _cutoff(x, rtol))


def matrix_norm(x: Tensor, /, *, keepdims: bool = False, ord: Any = "fro") -> Tensor:
    return ours.matrix_norm(x, ord, keepdim=keepdims)


def vector_norm(x: Tensor, /, *, axis: Axes | None = None, keepdims: bool = False, ord: float = 2) -> Tensor:
    return statistics.reduced(partial(ours.vector_norm, p=ord), floating(x), axis, keepdims)
