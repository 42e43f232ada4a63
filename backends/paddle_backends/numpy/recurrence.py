"""Recurrences on NumPy."""

from collections.abc import Callable
from functools import partial

import numpy as np

from paddle_backends.numpy.backend import NumpyBackend
from paddle_backends.protocol import Array
from paddle_backends.recurrence import Library, recurrence

_WORTH_A_COPY = 8


def _gemm(x: Array, y: Array, bias: Array | None = None) -> Array:
    out = x @ y
    if bias is not None:
        out += bias
    return out


def _multiplier(matrix: Array, calls: int, rows: int) -> Callable[[Array], Array]:
    return (np.ascontiguousarray(matrix) if calls >= _WORTH_A_COPY else matrix).__rmatmul__


def _sigmoid(x: Array) -> None:
    x *= 0.5  # NumPy's tanh takes half the time of its exp
    np.tanh(x, x)
    x *= 0.5
    x += 0.5


_LIBRARY = Library(np, lambda like, shape: np.empty(shape, like.dtype), _gemm, _multiplier, _sigmoid)
NumpyBackend.kernels["recurrence"] = partial(recurrence, _LIBRARY)
