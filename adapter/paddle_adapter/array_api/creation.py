"""The standard's functions that make arrays."""

from __future__ import annotations

from typing import Any

import numpy as np

import paddle_adapter.tensor as ops
from paddle_adapter.array_api.dtypes import alike, astype, checked, defaults, result_type
from paddle_adapter.core import DataType, Tensor, as_type, invalid
from paddle_adapter.core.dtypes import bool_, float64, int64
from paddle_adapter.core.nests import leaves
from paddle_backends.index_width import host_array

Shape = int | tuple[int, ...]


def asarray(obj: Any, /, *, dtype: DataType | None = None, device: Any = None, copy: bool | None = None) -> Tensor:
    """A Tensor keeps its history, as do those in a list."""
    dtype = checked(dtype)
    if isinstance(obj, Tensor):
        converted = astype(obj, dtype or obj.dtype, copy=bool(copy), device=device)
        if copy is False and converted is not obj:
            raise invalid("asarray cannot change a dtype or a device with copy=False")
        return converted
    if copy is False:
        if not isinstance(obj, np.ndarray):
            raise invalid(f"asarray cannot take a {type(obj).__name__} with copy=False")
        return asarray(from_dlpack(obj), dtype=dtype, device=device, copy=False)
    if isinstance(obj, list | tuple):
        if leaves(obj, Tensor):
            items = [asarray(item) if isinstance(item, list | tuple) else item for item in obj]
            return astype(ops.stack(alike(*items)), dtype or result_type(*items), copy=False, device=device)
    elif not isinstance(obj, int | float | complex) or isinstance(obj, np.generic):
        obj = host_array(obj)
        if obj.dtype.kind == "u" and obj.itemsize > 1:
            obj = obj.astype((dtype or checked(DataType[obj.dtype.name.upper()])).label)
    return ops.to_tensor(obj, dtype, device)


def from_dlpack(x: Any, /, *, device: Any = None, copy: bool | None = None) -> Tensor:
    return ops.from_dlpack(x, device=device, copy=copy)


def _for_number(number: complex) -> DataType:
    if isinstance(number, Tensor):
        return number.dtype
    return result_type(bool_, number) if not isinstance(number, complex) else defaults()["complex floating"]


def arange(
    start: float, /, stop: float | None = None, step: float = 1, *, dtype: DataType | None = None, device: Any = None
) -> Tensor:
    start, stop = (0, start) if stop is None else (start, stop)
    natural = result_type(int64, start, stop, step)
    counted = ops.arange(start, stop, step, int64 if natural.kind == "i" else float64, device=device)
    return as_type(counted, checked(dtype) or natural)


def linspace(
    start: complex,
    stop: complex,
    /,
    num: int,
    *,
    dtype: DataType | None = None,
    device: Any = None,
    endpoint: bool = True,
) -> Tensor:
    def spaced(first: float, last: float) -> Tensor:
        return ops.linspace(first, last, num + (not endpoint), float64, device=device)[:num]

    dtype = checked(dtype) or result_type(defaults()["real floating"], start, stop)
    start, stop = complex(start), complex(stop)
    real = spaced(start.real, stop.real)
    return as_type(ops.complex(real, spaced(start.imag, stop.imag)) if dtype.kind == "c" else real, dtype)


def full(shape: Shape, fill_value: complex, *, dtype: DataType | None = None, device: Any = None) -> Tensor:
    sizes = list(shape) if isinstance(shape, list | tuple) else [shape]
    return ops.full(sizes, fill_value, checked(dtype) or _for_number(fill_value), device=device)


def zeros(shape: Shape, *, dtype: DataType | None = None, device: Any = None) -> Tensor:
    return full(shape, 0.0, dtype=dtype, device=device)


def ones(shape: Shape, *, dtype: DataType | None = None, device: Any = None) -> Tensor:
    return full(shape, 1.0, dtype=dtype, device=device)


def full_like(x: Tensor, /, fill_value: complex, *, dtype: DataType | None = None, device: Any = None) -> Tensor:
    return ops.full_like(x, fill_value, checked(dtype), device=device)


def zeros_like(x: Tensor, /, *, dtype: DataType | None = None, device: Any = None) -> Tensor:
    return full_like(x, 0, dtype=dtype, device=device)


def ones_like(x: Tensor, /, *, dtype: DataType | None = None, device: Any = None) -> Tensor:
    return full_like(x, 1, dtype=dtype, device=device)


empty, empty_like = zeros, zeros_like


def eye(
    n_rows: int, n_cols: int | None = None, /, *, k: int = 0, dtype: DataType | None = None, device: Any = None
) -> Tensor:
    rows, columns = arange(n_rows, device=device), arange(n_rows if n_cols is None else n_cols, device=device)
    return as_type(rows[:, None] + k == columns, checked(dtype) or defaults()["real floating"])


def meshgrid(*arrays: Tensor, indexing: str = "xy") -> tuple[Tensor, ...]:
    return tuple(ops.meshgrid(list(arrays), indexing=indexing)) if arrays else ()


def tril(x: Tensor, /, *, k: int = 0) -> Tensor:
    return ops.tril(x, k)


def triu(x: Tensor, /, *, k: int = 0) -> Tensor:
    return ops.triu(x, k)
