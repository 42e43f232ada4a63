"""Matrix products and Euclidean norms on NumPy, by the routes that reach BLAS."""

import math

import numpy as np

from paddle_backends.extras.products import Product
from paddle_backends.numpy.backend import NumpyBackend
from paddle_backends.protocol import Array

_SMALL = 1 << 12


def _in_blas_layout(x: Array) -> Array:
    """Before NumPy 2.3, other layouts get a plain loop; since then, a copy for each use."""
    strides = x.strides[-2:]
    return x if x.itemsize in strides and min(strides) > 0 else np.ascontiguousarray(x)


def _matmul(x: Array, y: Array) -> Array:
    if y.ndim > 2:
        if x.size + y.size < _SMALL:
            return x @ y
        if x.ndim > 1 and x.shape[-1] == 1 == y.shape[-2]:
            return x * y
        return _in_blas_layout(x) @ _in_blas_layout(y)
    if x.ndim > 2:  # one large product in place of many small ones
        *rows, inner = x.shape
        return _matmul(x.reshape(math.prod(rows), inner), y).reshape(*rows, *y.shape[1:])
    # `dot` starts sooner and is quick at outer products, but clears its result first. It also treats an
    # operand of one element as a scale, and then 0 * nan is 0.
    if x.size + y.size < _SMALL or y.shape[0] == 1:
        return x @ y if x.size == 1 or y.size == 1 else x.dot(y)
    return _in_blas_layout(x) @ _in_blas_layout(y)


@NumpyBackend.extra
def float_matmul() -> Product:
    return _matmul


@NumpyBackend.extra
def row_norms(x: Array) -> Array:
    return np.sqrt(x.dot(x) if x.ndim == 1 else np.vecdot(x, x))
