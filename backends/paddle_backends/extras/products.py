"""Matrix products of every dtype, and the cross product."""

import math
from collections.abc import Callable
from functools import partial
from typing import TypeAlias

import numpy as np

from paddle_backends.extras import extra, on_host
from paddle_backends.protocol import HALF_TYPES, Array, Backend
from paddle_backends.thresholds import FEW_MULTIPLICATIONS

Product: TypeAlias = Callable[[Array, Array], Array]


@extra
def float_matmul(b: Backend) -> Product:
    """The quickest `matmul` for single and double precision, real or complex."""
    return b.xp.matmul


@extra
def half_matmul(b: Backend) -> Product:
    """The quickest `matmul` for half types. It sums in float32."""
    return lambda x, y: b.xp.astype(float_matmul(b)(b.widen(x), b.widen(y)), x.dtype)


def matmul_for(b: Backend, dtype: str) -> Product:
    """`matmul` for two arrays of `dtype`. Only floats have BLAS routines, so the others borrow them."""
    if not b.holds_data:
        return b.xp.matmul
    multiply, astype = float_matmul(b), b.xp.astype
    if dtype in HALF_TYPES:
        return half_matmul(b)
    if dtype == "bool":
        return lambda x, y: multiply(astype(x, b.xp.float32), astype(y, b.xp.float32)) != 0
    return partial(_integer_matmul, b, multiply) if "int" in dtype else multiply


def _integer_matmul(b: Backend, multiply: Product, x: Array, y: Array) -> Array:
    xp = b.xp
    if min(x.ndim, y.ndim) > 1 and math.prod(y.shape) and math.prod(x.shape) * y.shape[-1] > FEW_MULTIPLICATIONS:
        # Floats are exact while no partial sum outgrows their significand.
        bound = x.shape[-1] * math.prod([max(int(xp.max(a)), -int(xp.min(a))) for a in (x, y)])
        if bound <= 1 << 53:
            carrier = xp.float32 if bound <= 1 << 24 else xp.float64
            exact = xp.astype(multiply(xp.astype(x, carrier), xp.astype(y, carrier)), xp.int64)
            return xp.astype(exact, x.dtype, copy=False)
    return xp.matmul(x, y) if b.place == "cpu" else on_host(b, np.matmul, x, y)  # CUDA multiplies no integers


@extra
def cross(b: Backend, x: Array, y: Array, axis: int) -> Array:
    """For arrays of one shape."""
    before = (slice(None),) * axis
    keys = [(*before, slice(at, at + 1), ...) for at in range(3)]
    (x0, x1, x2), (y0, y1, y2) = [x[key] for key in keys], [y[key] for key in keys]
    return b.xp.concat([x1 * y2 - x2 * y1, x2 * y0 - x0 * y2, x0 * y1 - x1 * y0], axis=axis)
