"""Moving values between Python or NumPy and a backend."""

from __future__ import annotations

from collections.abc import Callable, Sequence
from functools import lru_cache
from typing import Any

import numpy as np

from paddle_adapter.core.dtypes import (
    DataType,
    as_dtype,
    bfloat16,
    complex_dtype,
    default_dtype,
    native,
)
from paddle_adapter.core.errors import invalid
from paddle_adapter.core.primitive import creation, primitive
from paddle_adapter.core.tensor import Tensor, untracked, wrap
from paddle_backends import Array, Backend, load_backend
from paddle_backends.index_width import host_array
from paddle_backends.quiet import quiet
from paddle_backends.unknown import LONGEST_CARRIED, Unknown, is_known, may_match, typical

REAL_TYPES = (float, int)
_KEPT_AS_THEY_ARE = frozenset(map(np.dtype, "?BbhiqefdFD"))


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
    return _with_items(lambda item: to_host(item) if isinstance(item, Tensor) else item, data)


def read(data: Any, dtype: DataType | None = None) -> np.ndarray:
    """A NumPy copy of users' data. Python floats take the default dtype; uint16 arrays are bfloat16 bits."""
    keeps_dtype = isinstance(data, np.ndarray | np.generic)
    if not keeps_dtype and not isinstance(data, list | tuple | int | float | complex):
        if not hasattr(data, "__array__"):
            raise TypeError(f"(InvalidType) Cannot make a Tensor from a {type(data).__name__}")
        keeps_dtype = True
    try:
        array = host_array(data)
        if array.dtype == np.uint16 and not keeps_dtype:  # perhaps the bits of bfloat16 tensors
            array = np.asarray(_without_tensors(data))
        elif array.dtype.kind == "O" and any(map(np.ndim, array.flat)):  # NumPy 1.23 only warns
            raise ValueError(f"they agree only on the shape {list(array.shape)}")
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


def _with_items(replace: Callable[[Any], Any], data: Any) -> Any:
    return [_with_items(replace, item) for item in data] if isinstance(data, list | tuple) else replace(data)


def _with_values(array: Array, data: Any, **attrs: Any) -> Array:
    """A shape rule that keeps the numbers of what may be a shape, an axis or a factor."""
    if is_known(*array.shape) and array.size <= LONGEST_CARRIED and array.dtype.name in ("int32", "int64"):
        flat: list[Any] = []
        _with_items(flat.append, data.tolist() if isinstance(data, np.ndarray) else data)
        if {int, Unknown}.issuperset(map(type, flat)):
            array.values = np.fromiter(flat * (array.size if len(flat) == 1 else 1), object).reshape(array.shape)
    return array


@creation("constant", like=_with_values)
def _constant(b: Backend, shape: tuple[int, ...], dtype: DataType, data: Any) -> Array:
    return b.from_host(read(data, dtype))


def _like_assembled(*parts: Array, places: Any, dtype: DataType | None) -> Array:
    """NumPy finds the dtype, and the axes that the lists add, from one element of each part."""
    inner = parts[0].shape
    if not all([may_match(part.shape, inner) for part in parts]):
        raise invalid(f"Cannot make a Tensor from tensors of unequal shapes: {[list(part.shape) for part in parts]}")
    sample = _assembled_on_host([np.zeros((1,) * len(inner), part.dtype) for part in parts], places, dtype)
    return parts[0].like((*sample.shape[: sample.ndim - len(inner)], *inner), sample.dtype)


def _assembled_on_host(parts: Sequence[np.ndarray], places: Any, dtype: DataType | None) -> np.ndarray:
    return read(_with_items(lambda item: parts[int(item)] if type(item) is str else item, places), dtype)


@primitive(like=_like_assembled)
def _assembled(b: Backend, *parts: Array, places: Any, dtype: DataType | None) -> Array:
    """`places` are nested lists of numbers, and of strings that are the positions of `parts`."""
    return b.from_host(_assembled_on_host(list(map(b.to_host, parts)), places, dtype))


def constant(b: Backend, data: Any, dtype: DataType | None = None) -> Tensor:
    """A tensor on `b` with a copy of a number, nested list or NumPy array."""
    if b.holds_data:
        is_ready = type(data) is np.ndarray and dtype is None and data.dtype in _KEPT_AS_THEY_ARE
        return wrap(b, b.from_host(b.host_copy(data) if is_ready else read(data, dtype)))
    parts: list[Tensor] = []

    def placed(item: Any) -> Any:
        if not isinstance(item, Tensor):
            return item
        parts.append(untracked(item))
        return str(len(parts) - 1)

    places = _with_items(placed, data)
    if parts:
        return _assembled(*parts, places=places, dtype=dtype)
    values = read(typical_data := _with_items(typical, data), dtype)
    return _constant(b, values.shape, as_dtype(values.dtype), values if typical_data is data else data)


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


def scalar_on(b: Backend, value: Any, dtype: DataType) -> Tensor:
    """A 0-D tensor for a Python number, for reading only."""
    return wrap(b, scalar_array(b, value, dtype)) if b.holds_data else full_on(b, (), value, dtype)


@creation("empty")
def empty_on(b: Backend, shape: tuple[int, ...], dtype: DataType) -> Array:
    return b.xp.empty(shape, dtype=native(b, dtype))


@creation("full", like=lambda array, value, **_: _with_values(array, value))
def full_on(b: Backend, shape: tuple[int, ...], value: Any, dtype: DataType) -> Array:
    """A tensor on `b` filled with a Python number."""
    if type(value) is int and value == 0:
        return b.xp.zeros(shape, dtype=native(b, dtype))
    if dtype.kind == "f" and type(value) in REAL_TYPES and -65504 <= value <= 65504:  # fits every float type
        return b.full(shape, value, native(b, dtype))
    array = b.xp.empty(shape, dtype=native(b, dtype))
    b.assign(array, ..., scalar_array(b, value, dtype))
    return array


@creation("arange")
def _arange(b: Backend, shape: tuple[int], dtype: DataType) -> Array:
    return b.xp.astype(b.xp.arange(shape[0], dtype=b.xp.int64), native(b, dtype), copy=False)


def arange_on(b: Backend, length: int, dtype: DataType = DataType.INT64) -> Tensor:
    """0, 1, ..., `length - 1` on `b`."""
    return _arange(b, (length,), dtype)
