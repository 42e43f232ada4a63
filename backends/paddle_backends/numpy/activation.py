"""Activations on NumPy."""

import numpy as np

from paddle_backends.numpy.backend import NumpyBackend
from paddle_backends.protocol import Array

# A minimax fit of logit(cdf(x)) / x in powers of x squared, highest first. The cdf is within 7e-8.
_LOGIT = (3.61873124e-9, -2.67293942e-7, 7.94622967e-6, -1.10555906e-4, -6.59094495e-5, 7.26678226e-2, 1.59576899)
_NEGATED_LOGIT = [np.array(-coefficient, np.float32) for coefficient in _LOGIT]


@NumpyBackend.extra
def normal_cdf(x: Array) -> Array:
    if x.size < 1024 or x.dtype != np.float32:  # SciPy's is one call, but several times slower for each element
        return NotImplemented
    square = x * x
    total = square * _NEGATED_LOGIT[0]
    for coefficient in _NEGATED_LOGIT[1:-1]:
        total += coefficient
        total *= square
    total += _NEGATED_LOGIT[-1]
    total *= x
    np.exp(total, total)
    total += 1
    return np.divide(1, total, total)


@NumpyBackend.extra
def clamp(x: Array, low: float, high: float) -> Array:
    return x.clip(low, high)  # against a number, `maximum` has no SIMD loop and takes four times as long


@NumpyBackend.native
def relu(x: Array, *, out: Array | None = None) -> Array:
    return np.maximum(x, 0, out=out) if x.size < 2048 or x.dtype.kind != "f" else x.clip(0, np.inf, out)


@NumpyBackend.native
def relu_grad(g: Array, result: Array, *, out: Array | None = None) -> Array:
    return np.multiply(g, result > 0, out)


@NumpyBackend.native
def hardtanh(x: Array, *, settings: tuple[float, float], out: Array | None = None) -> Array:
    return x.clip(*settings, out)


@NumpyBackend.native
def hardtanh_grad(g: Array, x: Array, *, settings: tuple[float, float], out: Array | None = None) -> Array:
    return np.multiply(g, (x > settings[0]) & (x < settings[1]), out)
