"""Float32 functions for which NumPy's own loops are quick only with AVX-512.

Without it, `expm1` and `log1p` call the C library on each element, and `tanh` gathers its coefficients from memory.
"""

from collections.abc import Callable

import numpy as np

from paddle_backends.numpy_versions import has_only_avx2
from paddle_backends.protocol import Array
from paddle_backends.tanh import NUMERATORS, SATURATED
from paddle_backends.thresholds import BLOCK, WORTH_A_POLYNOMIAL

HAS_ONLY_AVX2 = has_only_avx2()


def tanh(x: Array, /, *, out: Array | None = None) -> Array:
    if x.size < BLOCK // 2 or x.dtype != np.float32:
        return np.tanh(x, out)
    out = x.clip(-SATURATED, SATURATED, out)
    out *= NUMERATORS[0]
    quotient = np.empty_like(out)
    for numerator in NUMERATORS:
        out += np.divide(numerator, out, quotient)
    return np.divide(1, out, out)


def expm1(x: Array, /) -> Array:
    if x.size < WORTH_A_POLYNOMIAL or x.dtype != np.float32:
        return np.expm1(x)
    out, half = np.exp(x), x * 0.5
    out += 1
    out *= tanh(half, out=half)
    return out


def log1p(x: Array, /) -> Array:
    if x.size < WORTH_A_POLYNOMIAL or x.dtype != np.float32:
        return np.log1p(x)
    # Adds back what rounding takes from `1 + x`, times the slope. That matters only near 0.
    lost = x.clip(-0.5, 1)
    rounded = lost + 1
    lost -= rounded - 1
    lost /= rounded
    lost += np.log(np.add(x, 1, rounded), rounded)
    return lost


QUICKEST: dict[str, Callable[..., Array]] = {
    own.__name__: own if HAS_ONLY_AVX2 else getattr(np, own.__name__) for own in (expm1, log1p, tanh)
}
