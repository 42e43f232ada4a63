"""Evenly spaced values on NumPy, for the usual numbers."""

from typing import Any

import numpy as np

from paddle_backends.numpy.backend import NumpyBackend
from paddle_backends.protocol import Array
from paddle_backends.quiet import quiet

_POSITIONS = np.arange(1024.0)
_RUN = 1 << 13
_INT64 = np.dtype(np.int64)


def _few_floats(start: Any, step: float, count: int, dtype: np.dtype) -> Array:
    values = _POSITIONS[:count] * step
    return (values + start if start or step <= 0 else values).astype(dtype)  # adding 0 only mends -0.0


def _many_integers(start: int, step: int, count: int) -> Array:
    """Twice as fast as `arange`, whose loop is not vectorised."""
    out, run, whole = np.empty(count, np.int64), np.arange(_RUN) * step + start, count // _RUN
    np.add(run, np.arange(whole)[:, None] * (_RUN * step), out[: whole * _RUN].reshape(whole, _RUN))
    out[whole * _RUN :] = run[: count % _RUN] + whole * _RUN * step
    return out


@NumpyBackend.extra
def progression(start: Any, step: Any, count: int, dtype: np.dtype) -> Array:
    if count > len(_POSITIONS):
        is_exact = dtype is _INT64 and type(start) is type(step) is int and abs(start) + abs(step) * count < 2**62
        return _many_integers(start, step, count) if is_exact and count > 8 * _RUN else NotImplemented
    if type(step) is float:
        return quiet().run(_few_floats, start * 1.0, step, count, dtype)
    if dtype is _INT64 and type(start) is type(step) is int and step == 1 and 0 <= start < 2**29:
        return np.arange(start, start + count, dtype=dtype)
    return NotImplemented
