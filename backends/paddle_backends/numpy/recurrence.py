"""Recurrences on NumPy. Each step keeps its batch on the fastest axis, so that every gate is contiguous."""

from collections.abc import Callable
from functools import partial

import numpy as np

from paddle_backends.numpy.backend import NumpyBackend
from paddle_backends.numpy.products import matmul
from paddle_backends.protocol import Array
from paddle_backends.recurrence import Library, recurrence
from paddle_backends.thresholds import THREADED_BY_BLAS, WORTH_A_COPY

_HALF = np.array(0.5, np.float32)  # an array spares each call the conversion of a Python number


def _empty(like: Array, shape: tuple[int, ...]) -> Array:
    return np.empty((shape[0], shape[2], shape[1]), like.dtype).swapaxes(1, 2)


def _arranged(x: Array) -> Array:
    return np.ascontiguousarray(x.swapaxes(1, 2)).swapaxes(1, 2)


def _gemm(x: Array, y: Array, bias: Array | None = None) -> Array:
    out = matmul(x, y)
    if bias is not None:
        out += bias
    return out


def _multiplier(matrix: Array, calls: int, rows: int) -> Callable[[Array], Array]:
    left = np.ascontiguousarray(matrix.T) if calls >= WORTH_A_COPY else matrix.T
    product = left.dot if left.size * rows <= THREADED_BY_BLAS else partial(matmul, left)
    return lambda x: product(x.T).T


def _sigmoid(x: Array) -> None:
    x *= _HALF  # NumPy's tanh takes half the time of its exp
    np.tanh(x, x)
    x *= _HALF
    x += _HALF


LIBRARY = Library(np, _empty, _arranged, _gemm, _multiplier, _sigmoid)
NumpyBackend.routes["recurrence"] = partial(recurrence, LIBRARY)
