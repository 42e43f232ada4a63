"""Recurrences on NumPy. Each step keeps its batch on the fastest axis, so that every gate is contiguous."""

from collections.abc import Callable
from functools import partial
from typing import Any

import numpy as np

from paddle_backends import recurrence as by_steps
from paddle_backends.blas import free_blas_threads
from paddle_backends.extras.products import Product
from paddle_backends.numpy.activation import sigmoid
from paddle_backends.numpy.backend import NumpyBackend
from paddle_backends.numpy.exponentials import HAS_ONLY_AVX2
from paddle_backends.numpy.products import matmul
from paddle_backends.protocol import Array, Wanted
from paddle_backends.recurrence import Library
from paddle_backends.thresholds import THREADED_BY_BLAS, WORTH_A_COPY

_HALF = np.array(0.5, np.float32)  # an array spares each call the conversion of a Python number


def _empty(like: Array, shape: tuple[int, ...]) -> Array:
    return np.empty((shape[0], shape[2], shape[1]), like.dtype).swapaxes(1, 2)


def _arranged(x: Array) -> Array:
    return np.ascontiguousarray(x.swapaxes(1, 2)).swapaxes(1, 2)


def _gemm(product: Product, x: Array, y: Array, bias: Array | None = None) -> Array:
    out = product(x, y)
    if bias is not None:
        out += bias
    return out


def _multiplier(product: Product, matrix: Array, calls: int, rows: int) -> Callable[[Array], Array]:
    left = np.ascontiguousarray(matrix.T) if calls >= WORTH_A_COPY else matrix.T
    times = left.dot if left.size * rows <= THREADED_BY_BLAS else partial(product, left)
    return lambda x: times(x.T).T


def _on_blas_threads(x: Array, y: Array) -> Array:
    with free_blas_threads():
        return x @ y


def _sigmoid_by_tanh(x: Array) -> None:
    x *= _HALF
    np.tanh(x, x)
    x *= _HALF
    x += _HALF


# With AVX-512, NumPy's tanh takes half the time of its exp. Without, it takes twice the time.
_sigmoid = (lambda x: sigmoid(x, out=x)) if HAS_ONLY_AVX2 else _sigmoid_by_tanh
LIBRARY = Library(np, _empty, _arranged, partial(_gemm, matmul), partial(_multiplier, matmul), _sigmoid, True)
_SPINNING = LIBRARY._replace(gemm=partial(_gemm, _on_blas_threads), multiplier=partial(_multiplier, _on_blas_threads))


@NumpyBackend.kernel
def recurrence(wanted: Wanted, *arrays: Any, mode: str) -> Any:
    """BLAS's threads spin between the steps' products, and would hold up ours. So they take the large ones too."""
    x, _, h, _, _, w_hh, *_ = arrays
    spins = len(x) >= WORTH_A_COPY and len(h) * w_hh.size >= 2 * THREADED_BY_BLAS
    return by_steps.recurrence(_SPINNING if spins else LIBRARY, wanted, *arrays, mode=mode)
