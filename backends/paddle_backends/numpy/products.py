"""Products and Euclidean norms on NumPy, by the routes that reach BLAS."""

from contextlib import nullcontext
from functools import reduce
from typing import Any

import numpy as np

from paddle_backends.blas import free_blas_threads
from paddle_backends.blocks import blocks
from paddle_backends.extras.products import Product
from paddle_backends.numpy.backend import NumpyBackend
from paddle_backends.numpy.tiles import for_each_product, product
from paddle_backends.numpy_versions import vecdot
from paddle_backends.protocol import Array
from paddle_backends.thresholds import (
    FEW_ROWS,
    LARGE,
    SEPARATE_ROWS,
    SHORT_ROW,
    SMALL_MATRIX,
    THREADED_BY_BLAS,
    THREADED_DOT,
    WORTH_A_THREAD,
)

_NEXT = np.array([1, 2, 0])


def _in_blas_layout(x: Array) -> Array:
    """Before NumPy 2.3, other layouts get a plain loop; since then, a copy for each use."""
    strides = x.strides[-2:]
    return x if x.itemsize in strides and min(strides) > 0 else np.ascontiguousarray(x)


def matmul(x: Array, y: Array) -> Array:
    # `dot` starts sooner than `@` and is quick at outer products, but clears its result first. It also treats
    # an operand of one element as a scale, and then 0 * nan is 0.
    if 1 < x.size < SMALL_MATRIX > y.size > 1:
        return x.dot(y) if x.ndim < 3 > y.ndim else x @ y
    if x.size < 2 or y.size < 2:
        return x @ y
    if y.ndim > 2:
        if x.ndim > 1 and x.shape[-1] == 1 == y.shape[-2]:
            return x * y
    elif x.ndim > 2:  # one large product in place of many small ones
        return matmul(x.reshape(-1, x.shape[-1]), y).reshape(x.shape[:-1] + y.shape[1:])
    elif y.shape[0] == 1:
        with free_blas_threads() if x.size * y.size > THREADED_BY_BLAS else nullcontext():
            return x.dot(y)
    x, y = _in_blas_layout(x), _in_blas_layout(y)
    inner = x.shape[-1]
    work = x.size * y.size // inner
    if work <= THREADED_BY_BLAS and inner <= THREADED_DOT:
        return x @ y
    if x.ndim == 2 == y.ndim and 1 < len(x) <= SEPARATE_ROWS and y.size >= LARGE:
        with free_blas_threads():
            return (x[:, None] @ y)[:, 0]
    if x.ndim == 2 == y.ndim and work >= 2 * WORTH_A_THREAD and inner == len(y):
        return product(x, y, np.empty((len(x), y.shape[1]), np.result_type(x, y)))
    with free_blas_threads():
        return x @ y


@NumpyBackend.extra
def float_matmul() -> Product:
    return matmul


def _widening_by_blocks(rows: Array, y: Array) -> Array:
    """`rows @ y` in float32. Each block of `y` is multiplied while it is in the cache."""
    by_rows = y.strides[0] > y.strides[1]
    lines = y if by_rows else y.T
    keys = [key[0] for key in blocks(lines.shape[:1], LARGE // lines.shape[1])]
    parts: list[Any] = [None] * len(keys)

    def multiply(at: int) -> None:
        block = lines[keys[at]].astype(np.float32)
        parts[at] = rows[:, keys[at]] @ block if by_rows else rows @ block.T

    for_each_product(multiply, range(len(keys)))
    return reduce(np.add, parts) if by_rows else np.concatenate(parts, 1)


def matmul_of_halves(x: Array, y: Array) -> Array:
    wide = x.astype(np.float32)
    if y.ndim == 2 and y.size >= LARGE and x.shape[-1:] == y.shape[:1] and 0 < x.size < FEW_ROWS * len(y):
        return _widening_by_blocks(wide.reshape(-1, len(y)), y).astype(x.dtype).reshape(*x.shape[:-1], -1)
    return matmul(wide, y.astype(np.float32)).astype(x.dtype)


@NumpyBackend.extra
def half_matmul() -> Product:
    return matmul_of_halves


@NumpyBackend.extra
def row_norms(x: Array) -> Array:
    if x.ndim == 1:
        return np.sqrt(x.dot(x) if x.size <= THREADED_DOT else matmul(x, x))
    many_short_rows = x.shape[-1] < SHORT_ROW and x.size > SMALL_MATRIX  # a BLAS call for each would cost more
    return np.sqrt(np.einsum("...i,...i", x, x) if many_short_rows else vecdot(x, x))


@NumpyBackend.extra
def cross(x: Array, y: Array, axis: int) -> Any:
    if x.size > SMALL_MATRIX:
        return NotImplemented
    return (x * y.take(_NEXT, axis) - x.take(_NEXT, axis) * y).take(_NEXT, axis)


@NumpyBackend.extra
def value_range(x: Array) -> tuple[float, float]:
    return x.item(x.argmin()), x.item(x.argmax())  # on few elements, several times quicker than a reduction
