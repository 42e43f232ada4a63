"""Activations on NumPy."""

import numpy as np

from paddle_backends import bell
from paddle_backends.numpy import private
from paddle_backends.numpy.backend import NumpyBackend
from paddle_backends.numpy.direct import operand
from paddle_backends.protocol import Array
from paddle_backends.thresholds import WORTH_A_POLYNOMIAL, WORTH_CLIP

# A minimax fit of logit(cdf(x)) / x in powers of x squared, highest first. The cdf is within 7e-8.
_LOGIT = (3.61873124e-9, -2.67293942e-7, 7.94622967e-6, -1.10555906e-4, -6.59094495e-5, 7.26678226e-2, 1.59576899)
_NEGATED_LOGIT = [np.array(-coefficient, np.float32) for coefficient in _LOGIT]


@NumpyBackend.extra
def normal_cdf(x: Array) -> Array:
    if x.size < WORTH_A_POLYNOMIAL or x.dtype != np.float32:
        return bell.integral("cdf", x, private.clip)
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


@NumpyBackend.native
def gelu(x: Array, *, out: Array | None = None) -> Array:
    return np.multiply(normal_cdf(x), x, out)


@NumpyBackend.native
def sigmoid(x: Array, *, out: Array | None = None) -> Array:
    divisor, one = np.exp(-x, out), operand(1, x.dtype)
    divisor += one
    return (
        np.reciprocal(divisor, out) if out is None else np.divide(one, divisor, out)
    )  # later to start, but vectorised


@NumpyBackend.native
def silu(x: Array, *, out: Array | None = None) -> Array:
    divisor = np.exp(-x)
    divisor += operand(1, x.dtype)
    return np.divide(x, divisor, out)


@NumpyBackend.extra
def clamp(x: Array, low: float, high: float, out: Array | None = None) -> Array:
    if (dtype := x.dtype).kind == "f":  # against a number, `maximum` has no SIMD loop and takes four times as long
        return private.clip(x, operand(low, dtype), operand(high, dtype), out)
    return x.clip(low, high, out)


@NumpyBackend.native
def between(x: Array, *, low: float, high: float, out: Array | None = None) -> Array:
    return clamp(x, low, high, out)


@NumpyBackend.native
def relu(x: Array, *, out: Array | None = None) -> Array:
    if x.size >= WORTH_CLIP and x.dtype.kind == "f":
        return x.clip(0, np.inf, out)
    return np.maximum(x, operand(0, x.dtype)) if out is None else np.maximum(x, 0, out=out)


@NumpyBackend.native
def relu_grad(g: Array, result: Array, *, out: Array | None = None) -> Array:
    return np.multiply(g, result > operand(0, result.dtype), out)


@NumpyBackend.native
def hardsigmoid(x: Array, *, settings: tuple[float, float], out: Array | None = None) -> Array:
    line = np.multiply(x, operand(settings[0], x.dtype), out)
    line += operand(settings[1], x.dtype)
    return clamp(line, 0, 1, out)


@NumpyBackend.native
def hardswish(x: Array, *, out: Array | None = None) -> Array:
    gate = np.asarray(x * operand(1 / 6, x.dtype))
    gate += operand(0.5, x.dtype)
    return np.multiply(x, clamp(gate, 0, 1, gate), out)


@NumpyBackend.native
def hardtanh(x: Array, *, settings: tuple[float, float], out: Array | None = None) -> Array:
    return clamp(x, *settings, out)


@NumpyBackend.native
def hardtanh_grad(g: Array, x: Array, *, settings: tuple[float, float], out: Array | None = None) -> Array:
    return np.multiply(g, (x > settings[0]) & (x < settings[1]), out)
