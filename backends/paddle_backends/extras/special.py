"""Elementwise functions that the standard lacks."""

from collections.abc import Callable
from functools import cache, partial

import numpy as np

from paddle_backends import bell
from paddle_backends.extras import extra, on_host
from paddle_backends.protocol import Array, Backend
from paddle_backends.quiet import imported


@cache
def special_function(name: str) -> Callable[..., np.ndarray]:
    """One of `scipy.special`'s functions, imported on first use."""
    return getattr(imported("scipy.special"), name)


def from_scipy(name: str) -> Callable[..., Array]:
    """The formula that runs one of `scipy.special`'s functions on the host."""
    return lambda b, *arrays: on_host(b, special_function(name), *arrays)


@extra
def erf(b: Backend, x: Array) -> Array:
    """The error function of float32 or float64 values."""
    return on_host(b, partial(bell.integral, "erf"), x)


def polygamma(b: Backend, x: Array, *, n: int) -> Array:
    return on_host(b, lambda x: special_function("polygamma")(n, x.astype(np.float64)).astype(x.dtype), x)


def gcd(b: Backend, x: Array, y: Array) -> Array:
    return on_host(b, np.gcd, x, y)


def lcm(b: Backend, x: Array, y: Array) -> Array:
    return on_host(b, np.lcm, x, y)


@extra
def complex_from_parts(b: Backend, real: Array, imag: Array) -> Array:
    """`real + 1j * imag`, without the NaN that multiplying an infinite `imag` would bring."""
    return on_host(b, _join_parts, real, imag)


def _join_parts(real: np.ndarray, imag: np.ndarray) -> np.ndarray:
    out = np.empty(np.broadcast(real, imag).shape, np.result_type(real, np.complex64))
    out.real, out.imag = real, imag
    return out
