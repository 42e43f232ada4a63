"""Moving values between Python or NumPy and a backend."""

from __future__ import annotations

from functools import lru_cache
from typing import Any

import numpy as np

from paddle_adapter.core.blame import explain
from paddle_adapter.core.dtypes import (
    DataType,
    as_dtype,
    bfloat16,
    complex_dtype,
    default_dtype,
    native,
)
from paddle_adapter.core.errors import invalid
from paddle_adapter.core.tensor import Tensor, wrap
from paddle_backends import Array, Backend, load_backend
from paddle_backends.quiet import quiet

REAL_TYPES = (float, int)


def host_dtype(dtype: DataType) -> np.dtype:
    """NumPy's dtype for ours, from ml_dtypes where NumPy has none."""
    return native(load_backend("numpy"), dtype)


def to_host(x: Tensor) -> np.ndarray:
    """The values of `x`, for reading only: the memory may be shared."""
    return x._backend.to_host(x._array)


def _convert(array: np.ndarray, dtype: DataType) -> np.ndarray:
    if array.dtype.kind == "c" and dtype.kind not in "cb":
        array = array.real
    return quiet().run(array.astype, host_dtype(dtype), "C")


def _without_tensors(data: Any) -> Any:
    if isinstance(data, list | tuple):
        return [_without_tensors(item) for item in data]
    return to_host(data) if isinstance(data, Tensor) else data


def read(data: Any, dtype: DataType | None = None) -> np.ndarray:
    """A NumPy copy of users' data. Python floats take the default dtype; uint16 arrays are bfloat16 bits."""
    keeps_dtype = isinstance(data, np.ndarray | np.generic)
    if not keeps_dtype and not isinstance(data, list | tuple | int | float | complex):
        if not hasattr(data, "__array__"):
            raise TypeError(f"(InvalidType) Cannot make a Tensor from a {type(data).__name__}")
        keeps_dtype = True
    try:
        array = np.asarray(data)
        if array.dtype == np.uint16 and not keeps_dtype:  # perhaps the bits of bfloat16 tensors
            array = np.asarray(_without_tensors(data))
    except ValueError as error:
        raise invalid(f"Cannot make a Tensor from lists of unequal lengths: {error}") from None
    if array.dtype.kind in "OSUMm" or array.dtype.names:
        raise invalid(f"A Tensor holds numbers, but this data reads as NumPy's {array.dtype}")
    if array.dtype == np.uint16 and dtype in (None, bfloat16):
        return array.copy().view(host_dtype(bfloat16))
    if dtype is None:
        if keeps_dtype or array.dtype.kind not in "fc":
            dtype = as_dtype(array.dtype)
        else:
            dtype = default_dtype() if array.dtype.kind == "f" else complex_dtype(default_dtype())
    return _convert(array, dtype)


def constant(b: Backend, data: Any, dtype: DataType | None = None) -> Tensor:
    """A tensor on `b` with a copy of a number, nested list or NumPy array."""
    return wrap(b, b.from_host(read(data, dtype)))


def _scalar_array(b: Backend, value: Any, dtype: DataType) -> Array:
    if type(value) is int and not -(2**63) <= value < 2**63:
        value = float(value) if dtype.kind in "fc" else (value + 2**63) % 2**64 - 2**63
    return b.from_host(_convert(np.asarray(value), dtype))


_remembered_scalar = lru_cache(maxsize=512, typed=True)(_scalar_array)


def scalar_array(b: Backend, value: Any, dtype: DataType) -> Array:
    """A 0-D array for a Python number, for reading only. Integers wrap, as in Paddle."""
    if not b.holds_data:
        array = b.xp.zeros((), dtype=native(b, dtype))
        array.values = np.empty((), object)
        array.values[()] = value
        return array
    if value == 0 and str(value)[0] in "-(":  # -0.0 equals 0.0, so the cache would confuse them
        return _scalar_array(b, value, dtype)
    return _remembered_scalar(b, value, dtype)


def full_on(b: Backend, shape: tuple[int, ...], value: Any, dtype: DataType) -> Tensor:
    """A tensor on `b` filled with a Python number."""
    try:
        if type(value) is int and value == 0:
            return wrap(b, b.xp.zeros(shape, dtype=native(b, dtype)))
        if dtype.kind == "f" and type(value) in REAL_TYPES and -65504 <= value <= 65504:  # fits every float type
            return wrap(b, b.full(shape, value, native(b, dtype)))
        array = b.xp.empty(shape, dtype=native(b, dtype))
    except (RuntimeError, ValueError) as error:
        raise explain("full", error, ())  # noqa: B904
    b.assign(array, ..., scalar_array(b, value, dtype))
    return wrap(b, array)


def arange_on(b: Backend, length: int, dtype: DataType = DataType.INT64) -> Tensor:
    """0, 1, ..., `length - 1` on `b`."""
    array = b.xp.arange(length, dtype=b.xp.int64)
    return wrap(b, b.xp.astype(array, native(b, dtype), copy=False))
