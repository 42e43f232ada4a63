"""Evenly spaced values on NumPy, for the usual numbers."""

from typing import Any

import numpy as np

from paddle_backends.numpy.backend import NumpyBackend
from paddle_backends.numpy.threads import for_each
from paddle_backends.protocol import Array
from paddle_backends.quiet import quiet
from paddle_backends.thresholds import BLOCK, LARGE_PASS, SMALL

_POSITIONS = np.arange(float(SMALL))
_INT64 = np.dtype(np.int64)


def _few_floats(start: Any, step: float, count: int, dtype: np.dtype) -> Array:
    values = _POSITIONS[:count] * step
    return (values + start if start or step <= 0 else values).astype(dtype)  # adding 0 only mends -0.0


def _many(start: Any, step: Any, count: int, dtype: np.dtype) -> Array:
    """By adding offsets to one run, since `arange` is not vectorised."""
    out, run = np.empty(count, dtype), np.arange(BLOCK, dtype=np.result_type(step)) * step

    def fill(first: int) -> None:
        part = out[first : first + BLOCK]
        np.add(run[: len(part)], start + step * first, part, casting="unsafe")

    for_each(fill, range(0, count, BLOCK), count < LARGE_PASS)
    return out


@NumpyBackend.extra
def progression(start: Any, step: Any, count: int, dtype: np.dtype) -> Array:
    if count > SMALL:
        is_exact = type(start) is type(step) is int and abs(start) + abs(step) * count < 2**62
        if count <= 2 * BLOCK or dtype.kind == "c" or not (is_exact or type(step) is float):
            return NotImplemented
        return quiet().run(_many, start if is_exact else start * 1.0, step, count, dtype)
    if type(step) is float:
        return quiet().run(_few_floats, start * 1.0, step, count, dtype)
    if dtype is _INT64 and type(start) is type(step) is int and step == 1 and 0 <= start < 2**29:
        return np.arange(start, start + count, dtype=dtype)
    return NotImplemented
