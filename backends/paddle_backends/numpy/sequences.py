"""Evenly spaced values on NumPy, for the usual numbers."""

from typing import Any

import numpy as np

from paddle_backends.numpy.backend import NumpyBackend
from paddle_backends.protocol import Array
from paddle_backends.quiet import quiet

_POSITIONS = np.arange(1024.0)
_INT64 = np.dtype(np.int64)


def _few_floats(start: Any, step: float, count: int, dtype: np.dtype) -> Array:
    values = _POSITIONS[:count] * step
    return (values + start if start or step <= 0 else values).astype(dtype)  # adding 0 only mends -0.0


@NumpyBackend.extra
def progression(start: Any, step: Any, count: int, dtype: np.dtype) -> Array:
    if count > len(_POSITIONS):
        return NotImplemented
    if type(step) is float:
        return quiet().run(_few_floats, start * 1.0, step, count, dtype)
    if dtype is _INT64 and type(start) is type(step) is int and step == 1 and 0 <= start < 2**29:
        return np.arange(start, start + count, dtype=dtype)
    return NotImplemented
