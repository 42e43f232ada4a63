"""A tensor in another dtype or place."""

from __future__ import annotations

import builtins
from collections.abc import Callable
from typing import Any

import numpy as np

from paddle_adapter.core import (
    DataType,
    DTypeLike,
    PlaceLike,
    Tensor,
    as_dtype,
    as_type,
    backend_at,
    copy,
    invalid,
    op,
    wrong_type,
)
from paddle_adapter.core.dtypes import VarType
from paddle_adapter.core.places import Place, place_of
from paddle_adapter.core.tensor import TensorData
from paddle_adapter.tensor.creation.exchange import moved
from paddle_adapter.tensor.manipulation.shapes import cast

_DTYPE_NAMES = {dtype.label: dtype for dtype in DataType if dtype is not DataType.UINT16}
_KEYWORDS = frozenset(["device", "dtype", "other", "blocking", "non_blocking", "copy"])


@op
def astype(self: Tensor, dtype: DTypeLike) -> Tensor:
    """This tensor in `dtype`; itself if it has it."""
    return as_type(self, as_dtype(dtype))


@op(name="to")
def _converted(x: Tensor, device: PlaceLike | None, dtype: DataType | None, copies: bool = False) -> Tensor:
    out = as_type(x if device is None else moved(x, backend_at(device, x._backend)), dtype or x.dtype)
    return copy(x) if copies and out is x else out


def _spelled_dtype(value: object) -> DataType | None:
    if isinstance(value, str):
        return _DTYPE_NAMES.get(value) or _DTYPE_NAMES.get(value.lower())
    return as_dtype(value) if isinstance(value, (DataType, VarType, np.dtype)) else None


def parse_to(args: tuple[Any, ...], kwargs: dict[str, Any]) -> tuple[PlaceLike | None, DataType | None, bool]:
    """The device, dtype and `copy` among the arguments of `to`. Transfers always block, which serves either wish."""
    if not _KEYWORDS.issuperset(kwargs):
        raise TypeError(f"to() got the unexpected keyword {min(kwargs.keys() - _KEYWORDS)!r}")
    if not 0 < len(args) + len(kwargs) <= 4 or not (args or kwargs.keys() & {"device", "dtype", "other"}):
        raise TypeError("to() takes a device, a dtype, both, or another tensor; then blocking and copy")
    given = dict(kwargs)
    for position, value in enumerate(args):
        if type(value) is bool and position:
            role = "copy" if type(args[position - 1]) is bool else "blocking"
        elif position > 1 and value is not None:
            raise TypeError(f"to() takes only blocking and copy after the device and dtype, not {value!r}")
        elif value is None:
            continue
        else:
            role = "other" if isinstance(value, TensorData) else "dtype" if _spelled_dtype(value) else "device"
        if role in given:
            raise (invalid if role == "device" else TypeError)(f"to() got {value!r} beside the {role} {given[role]!r}")
        given[role] = value
    device, dtype, other = given.get("device"), given.get("dtype"), given.get("other")
    if other is not None:
        if not isinstance(other, TensorData) or device is not None or dtype is not None:
            raise TypeError("to() takes another Tensor in place of a device and dtype")
        device, dtype = place_of(other._backend), other.dtype
    if device is not None and not isinstance(device, (str, Place)):
        raise invalid(f"to() takes a place, a Paddle dtype, a string for either, or a Tensor, not {device!r}")
    return device, None if dtype is None else _spelled_dtype(dtype) or as_dtype(dtype), bool(given.get("copy"))


def _cast_to(dtype: DataType) -> Callable[[Any], Tensor]:
    def method(self: Tensor) -> Tensor:
        return self if self.dtype is dtype else astype(self, dtype)

    method.__name__ = method.__qualname__ = dtype.label
    method.__doc__ = f"This tensor in {dtype.label}; itself if it has that dtype."
    return method


class CastMethods:
    astype = astype

    def to(self: Any, *args: Any, **kwargs: Any) -> Tensor:
        """This tensor on a device, in a dtype, or like another tensor.

        If nothing changes it is this tensor itself, but a copy with `copy` or, as in Paddle, a dtype given as a string.
        """
        if len(args) == 1 and not kwargs and (dtype := _spelled_dtype(args[0])):
            return cast(self, dtype) if isinstance(args[0], (str, np.dtype)) else astype(self, dtype)
        device, dtype, copies = parse_to(args, kwargs)
        named = any([isinstance(value, str) and _spelled_dtype(value) for value in (*args, kwargs.get("dtype"))])
        return _converted(self, device, dtype, copies or named)

    def _to(self: Any, device: PlaceLike | None = None, dtype: Any = None, blocking: bool | None = None) -> Tensor:
        return _converted(self, device, None if dtype is None else as_dtype(dtype))

    def _copy_to(self: Any, place: PlaceLike, blocking: bool) -> Tensor:
        return _converted(self.detach(), place, None, copies=True)

    def type_as(self: Any, other: Tensor) -> Tensor:
        try:
            return astype(self, other.dtype)
        except AttributeError:
            raise wrong_type(f"type_as needs a Tensor, not {type(other).__name__}") from None

    def cpu(self: Any) -> Tensor:
        return self if self._backend.place == "cpu" else _converted(self, "cpu", None)

    def cuda(self: Any, device_id: builtins.int | PlaceLike | None = None, blocking: builtins.bool = True) -> Tensor:
        place = device_id if isinstance(device_id, (str, Place)) else f"gpu:{device_id or 0}"
        return _converted(self, place, None)

    def pin_memory(self: Any, blocking: builtins.bool = True) -> Tensor:
        """This tensor in host memory. As in Paddle, it needs a GPU."""
        return _converted(self, "gpu_pinned", None)

    bool = _cast_to(DataType.BOOL)
    uint8 = byte = _cast_to(DataType.UINT8)
    int8 = char = _cast_to(DataType.INT8)
    int16 = short = _cast_to(DataType.INT16)
    int32 = int = _cast_to(DataType.INT32)
    int64 = long = _cast_to(DataType.INT64)
    bfloat16 = _cast_to(DataType.BFLOAT16)
    float16 = half = _cast_to(DataType.FLOAT16)
    float32 = float = _cast_to(DataType.FLOAT32)
    float64 = double = _cast_to(DataType.FLOAT64)
    complex64 = cfloat = _cast_to(DataType.COMPLEX64)
    complex128 = cdouble = _cast_to(DataType.COMPLEX128)
