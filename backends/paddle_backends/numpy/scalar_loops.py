"""Elementwise ops for which NumPy's own loops call the C library on each element."""

import numpy as np

from paddle_backends.numpy import exponentials
from paddle_backends.numpy.backend import NumpyBackend
from paddle_backends.protocol import Array
from paddle_backends.thresholds import SMALL

_EXACT_BELOW = 2**28


def _floored(x: Array, y: Array) -> Array | None:
    """The quotients of float32 operands in float64, if they and their products with `y` are exact there."""
    if x.size < SMALL or x.dtype != np.float32 or not np.isfinite(y).all():
        return None
    quotients = np.floor(np.divide(x, y, dtype=np.float64))
    return quotients if np.abs(quotients).max(initial=0) < _EXACT_BELOW else None


@NumpyBackend.native
def floor_divide(x: Array, y: Array) -> Array:
    quotients = _floored(x, y)
    return np.floor_divide(x, y) if quotients is None else quotients.astype(np.float32)


@NumpyBackend.native
def remainder(x: Array, y: Array) -> Array:
    if (quotients := _floored(x, y)) is None:
        return np.remainder(x, y)
    quotients *= y
    return np.copysign(np.subtract(x, quotients, out=quotients).astype(np.float32), y)


@NumpyBackend.native
def logaddexp(x: Array, y: Array) -> Array:
    if x.size < SMALL:
        return np.logaddexp(x, y)
    larger = np.maximum(x, y)
    excess = np.fmin(np.minimum(x, y) - larger, np.zeros_like(larger))  # equal infinities give NaN
    return larger + exponentials.QUICKEST["log1p"](np.exp(excess, out=excess))
