"""Evenly spaced values on NumPy, for the usual numbers."""

from typing import Any

import numpy as np

from paddle_backends.numpy.backend import NumpyBackend
from paddle_backends.protocol import Array
from paddle_backends.quiet import quiet
from paddle_backends.thresholds import LONG_PROGRESSION, SMALL

_POSITIONS = np.arange(float(SMALL))
_INT64 = np.dtype(np.int64)


def _few_floats(start: Any, step: float, count: int, dtype: np.dtype) -> Array:
    values = _POSITIONS[:count] * step
    return (values + start if start or step <= 0 else values).astype(dtype)  # adding 0 only mends -0.0


def _many_integers(start: int, step: int, count: int) -> Array:
    out, run = np.empty(count, np.int64), np.arange(LONG_PROGRESSION) * step + start
    whole = count - count % len(run)
    np.add(run, np.arange(0, whole, len(run))[:, None] * step, out[:whole].reshape(-1, len(run)))
    out[whole:] = run[: count - whole] + whole * step
    return out


@NumpyBackend.extra
def progression(start: Any, step: Any, count: int, dtype: np.dtype) -> Array:
    if count > SMALL:
        is_exact = dtype is _INT64 and type(start) is type(step) is int and abs(start) + abs(step) * count < 2**62
        return _many_integers(start, step, count) if is_exact and count > 8 * LONG_PROGRESSION else NotImplemented
    if type(step) is float:
        return quiet().run(_few_floats, start * 1.0, step, count, dtype)
    if dtype is _INT64 and type(start) is type(step) is int and step == 1 and 0 <= start < 2**29:
        return np.arange(start, start + count, dtype=dtype)
    return NotImplemented
