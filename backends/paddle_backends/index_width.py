"""Keeping integers int64 on a 32-bit NumPy, such as Pyodide's, whose indices and default integer are int32.

On a 64-bit one, each name here is NumPy's own or leaves its function as it is.
"""

from collections.abc import Callable
from functools import wraps
from typing import Any, TypeVar, cast

import numpy as np

F = TypeVar("F", bound=Callable[..., Any])

_IS_32_BIT = np.dtype(np.intp).itemsize == 4
_DEFAULT_IS_INT32 = np.dtype(int).itemsize == 4  # also with NumPy 1 on 64-bit Windows


def _holds_python_int(data: Any) -> bool:
    if isinstance(data, list | tuple):
        return any(map(_holds_python_int, data))
    return isinstance(data, int | range) and not isinstance(data, bool)


def _read_as_int64(data: Any) -> np.ndarray:
    array = np.asarray(data)
    return array.astype(np.int64) if array.dtype == np.int32 and _holds_python_int(data) else array


host_array: Callable[[Any], np.ndarray] = _read_as_int64 if _DEFAULT_IS_INT32 else np.asarray
"""`np.asarray`, with Python's integers as int64."""


def _repeat_by_intp(values: np.ndarray, counts: Any, axis: int | None = None) -> np.ndarray:
    if not _fits(counts := np.asarray(counts)):
        raise MemoryError(f"A 32-bit platform cannot hold {counts.max()} repeats")
    return values.repeat(counts.astype(np.intp), axis)


repeat_each: Callable[..., np.ndarray] = _repeat_by_intp if _IS_32_BIT else np.ndarray.repeat
"""`np.repeat` of an array, for counts that may be int64."""


def _fits(integers: np.ndarray) -> bool:
    return not integers.size or -(2**31) <= integers.min() <= integers.max() < 2**31


def _widened(result: Any) -> Any:
    return tuple(map(_widened, result)) if isinstance(result, tuple) else np.asarray(result, np.int64)


def gives_indices(function: F) -> F:
    """Make the result of `function` int64, or each of a tuple of them."""
    if not _IS_32_BIT:
        return function
    return cast(F, wraps(function)(lambda *args, **kwargs: _widened(function(*args, **kwargs))))


def _checked(index: Any) -> Any:
    if isinstance(index, list | tuple):
        return tuple(map(_checked, index))
    if not _fits(index):
        raise IndexError(f"index {max(int(index.min()), int(index.max()), key=abs)} is out of bounds")
    return index.astype(np.int64, copy=False)


def takes_indices(function: F) -> F:
    """Check the second argument, an index or several: NumPy would drop the high bits, and find it in bounds."""
    if not _IS_32_BIT:
        return function
    return cast(F, wraps(function)(lambda x, index, *args, **kwargs: function(x, _checked(index), *args, **kwargs)))
