"""Entries of the array-API namespace that reach NumPy's C functions directly.

They skip a Python wrapper on each call, and spare most programs the import of array-api-compat.
"""

import inspect
from functools import lru_cache
from operator import attrgetter, methodcaller
from typing import Any

import numpy as np

from paddle_backends.index_width import repeat_each
from paddle_backends.numpy import exponentials
from paddle_backends.numpy.reductions import accumulate, reduce_large
from paddle_backends.numpy_versions import IS_NUMPY_1, reshaped_view
from paddle_backends.protocol import Array
from paddle_backends.thresholds import IRREGULAR, SMALL

plain_where = inspect.unwrap(np.where)  # without the search for other libraries' arrays
putmask = inspect.unwrap(np.putmask)


@lru_cache(maxsize=256)
def operand(value: float, dtype: np.dtype) -> Array:
    """A 0-D array, for reading only. A Python number in its place doubles the time of a small call."""
    return np.array(value + 0, dtype)  # -0.0 and 0.0 share an entry, so both give 0.0


def _reduction(ufunc: Any, result: Any = None) -> Any:
    def reduce(x: Array, /, *, axis: Any = None, dtype: Any = result, keepdims: bool = False) -> Array:
        if x.size <= SMALL or (dtype is None and x.dtype.kind in "biu" and ufunc in (np.add, np.multiply)):
            return ufunc.reduce(x, axis, dtype, None, keepdims)  # with no dtype, NumPy widens small integers
        return reduce_large(ufunc, x, axis, dtype, keepdims)

    return reduce


_sum = _reduction(np.add)


_any_along = _reduction(np.logical_or, bool)


def _any(x: Array, /, *, axis: Any = None, keepdims: bool = False) -> Array:
    if axis is None and not keepdims and x.size <= SMALL:  # as every check on values asks
        return np.True_ if np.count_nonzero(x) else np.False_
    return _any_along(x, axis=axis, keepdims=keepdims)


def _mean(x: Array, /, *, axis: Any = None, keepdims: bool = False) -> Array:
    total = _sum(x, axis=axis, keepdims=keepdims)
    return total / total.dtype.type(x.size // (total.size or 1))


def _count_nonzero(x: Array, /, *, axis: Any = None, keepdims: bool = False) -> Array:
    if keepdims or not (axis is None or (type(axis) is tuple and len(axis) == x.ndim)):
        return _sum(x.astype(bool, copy=False), axis=axis, dtype=np.int64, keepdims=keepdims)
    return np.int64(np.count_nonzero(x))


def _scan(ufunc: Any) -> Any:
    return lambda x, /, *, axis=0, dtype=None: accumulate(ufunc, x, axis, dtype)


def _where(condition: Array, x: Any, y: Any, /) -> Array:
    if condition.size < IRREGULAR or condition.dtype != bool or (dtype := np.result_type(x, y)).itemsize > 8:
        return plain_where(condition, x, y)
    # NumPy branches on each element, which an irregular mask makes ten times slower than arithmetic on the bits.
    first, second = (np.asarray(side, dtype).view(f"u{dtype.itemsize}") for side in (x, y))
    if second.ndim == 0 and not second:
        return (first * condition).view(dtype)
    bits = (first ^ second) * condition
    bits ^= second
    return bits.view(dtype)


def _reshape(x: Array, /, shape: tuple[int, ...], *, copy: bool | None = None) -> Array:
    return x.reshape(shape) if copy is None else x.copy().reshape(shape) if copy else reshaped_view(x, shape)


_ALREADY_STANDARD = """arange asarray broadcast_arrays broadcast_to empty empty_like expand_dims eye flip
    full full_like imag moveaxis ones ones_like real squeeze stack zeros zeros_like
    int8 int16 int32 int64 uint8 float32 float64 complex64 complex128"""
_STANDARD_SINCE_2 = ("asarray", "ceil", "floor", "sign", "trunc")

ENTRIES: dict[str, Any] = {name: getattr(np, name) for name in _ALREADY_STANDARD.split()} | {
    "bool": np.bool_,  # programs rebind `np.bool`
    "concat": np.concatenate,
    "sum": _sum,
    "mean": _mean,
    "count_nonzero": _count_nonzero,
    "cumulative_sum": _scan(np.add),
    "cumulative_prod": _scan(np.multiply),
    "where": _where,
    "prod": _reduction(np.multiply),
    "max": _reduction(np.maximum),
    "min": _reduction(np.minimum),
    "all": _reduction(np.logical_and, bool),
    "any": _any,
    **exponentials.QUICKEST,
    "round": np.rint,
    "clip": lambda x, /, min=None, max=None: x.clip(min, max),
    "reshape": _reshape,
    "repeat": repeat_each,
    "astype": lambda x, dtype, /, *, copy=True: x.astype(dtype, copy=copy),
    "permute_dims": lambda x, /, axes: x.transpose(axes),
    "matrix_transpose": methodcaller("swapaxes", -1, -2) if IS_NUMPY_1 else attrgetter("mT"),
}


def find(name: str) -> Any:
    """The direct entry for `name`, or None."""
    if IS_NUMPY_1 and name in _STANDARD_SINCE_2:
        return None
    own = vars(np).get(name)
    return ENTRIES.get(name) or (own if isinstance(own, np.ufunc) else None)
