"""The standard's `linalg` on shapes and dtypes."""

import operator
from collections import namedtuple
from typing import Any

import numpy as np

from paddle_backends.meta import sizes
from paddle_backends.meta.array import MetaArray, result_dtype
from paddle_backends.unknown import smallest

Eigen = namedtuple("Eigen", "eigenvalues eigenvectors")
QR = namedtuple("QR", "Q R")
Slogdet = namedtuple("Slogdet", "sign logabsdet")
SVD = namedtuple("SVD", "U S Vh")

matmul = operator.matmul


def _real(x: MetaArray, shape: sizes.Shape) -> MetaArray:
    return x.like(shape, result_dtype(np.real, x))


def inv(x: MetaArray, /, *_: Any, **__: Any) -> MetaArray:
    side = sizes.agree(x.shape[-2], x.shape[-1])
    return x.like((*x.shape[:-2], side, side))


cholesky = matrix_power = inv


def matrix_transpose(x: MetaArray, /, **_: Any) -> MetaArray:
    return x.mT


pinv = matrix_transpose


def cross(x1: MetaArray, x2: MetaArray, /, *, axis: int = -1) -> MetaArray:
    return x1 * x2


def outer(x1: MetaArray, x2: MetaArray, /) -> MetaArray:
    return x1[:, None] * x2


def vecdot(x1: MetaArray, x2: MetaArray, /, *, axis: int = -1) -> MetaArray:
    product = x1 * x2
    return product.like(sizes.reduced(product.shape, axis))


def tensordot(x1: MetaArray, x2: MetaArray, /, *, axes: Any = 2) -> MetaArray:
    left, right = (range(-axes, 0), range(axes)) if isinstance(axes, int) else axes
    sizes.common_shape([x1.shape[axis] for axis in left], [x2.shape[axis] for axis in right])
    shape = sizes.reduced(x1.shape, tuple(left)) + sizes.reduced(x2.shape, tuple(right))
    return MetaArray(shape, result_dtype(operator.mul, x1, x2))


def det(x: MetaArray, /) -> MetaArray:
    return x.like(inv(x).shape[:-2])


def slogdet(x: MetaArray, /) -> Slogdet:
    return Slogdet(det(x), _real(x, x.shape[:-2]))


def diagonal(x: MetaArray, /, *, offset: int = 0) -> MetaArray:
    *batch, rows, columns = x.shape
    return x.like((*batch, sizes.diagonal_length(rows, columns, offset)))


def trace(x: MetaArray, /, *, offset: int = 0, dtype: Any = None) -> MetaArray:
    return x.like(x.shape[:-2], result_dtype(np.sum, x) if dtype is None else dtype)


def eigvalsh(x: MetaArray, /) -> MetaArray:
    return _real(x, inv(x).shape[:-1])


def eigh(x: MetaArray, /) -> Eigen:
    return Eigen(eigvalsh(x), inv(x))


def eigvals(x: MetaArray, /) -> MetaArray:
    return eigvalsh(x) * 1j


def eig(x: MetaArray, /) -> Eigen:
    return Eigen(eigvals(x), inv(x) * 1j)


def qr(x: MetaArray, /, *, mode: str = "reduced") -> QR:
    *batch, rows, columns = x.shape
    inner = rows if mode == "complete" else smallest(rows, columns)
    return QR(x.like((*batch, rows, inner)), x.like((*batch, inner, columns)))


def svdvals(x: MetaArray, /) -> MetaArray:
    return _real(x, diagonal(x).shape)


def svd(x: MetaArray, /, *, full_matrices: bool = True) -> SVD:
    *batch, rows, columns = x.shape
    left, right = (rows, columns) if full_matrices else (smallest(rows, columns),) * 2
    return SVD(x.like((*batch, rows, left)), svdvals(x), x.like((*batch, right, columns)))


def solve(x1: MetaArray, x2: MetaArray, /) -> MetaArray:
    return inv(x1) @ x2


def matrix_rank(x: MetaArray, /, **_: Any) -> MetaArray:
    return MetaArray(x.shape[:-2], np.int64)


def vector_norm(x: MetaArray, /, *, axis: Any = None, keepdims: bool = False, ord: Any = 2) -> MetaArray:
    return _real(x, sizes.reduced(x.shape, axis, keepdims))


def matrix_norm(x: MetaArray, /, *, keepdims: bool = False, ord: Any = "fro") -> MetaArray:
    return vector_norm(x, axis=(-2, -1), keepdims=keepdims)
